package hkxkit_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/testkit/promise"
)

func TestInputsAreNeverOverwritten(t *testing.T) {
	dir := t.TempDir()
	original, model := filepath.Join(dir, "bench.hkx"), filepath.Join(dir, "bench.obj")
	check(os.WriteFile(original, must(os.ReadFile("examples/wd1-bench.hkx")), 0o666))
	bench := must(hkxkit.Open(original, hkxkit.OpenOptions{}))
	check(bench.Export(model, hkxkit.ExportOptions{}))
	injected, _, err := bench.Inject(model, hkxkit.InjectOptions{})
	check(err)
	repaired, report, err := injected.Repair(hkxkit.RepairOptions{All: true})
	check(err)
	if len(report.Changes) != 6 {
		t.Errorf("repairing everything changed %v", report.Changes)
	}
	for _, input := range []string{original, model} {
		if err := repaired.Save(input, hkxkit.SaveOptions{Overwrite: true}); err == nil || !strings.Contains(err.Error(), "inputs are never changed") {
			t.Errorf("saving over %s: %v", input, err)
		}
	}
	if err := bench.Export(model, hkxkit.ExportOptions{}); err == nil || !strings.Contains(err.Error(), "already exists") {
		t.Errorf("exporting twice: %v", err)
	}
}

func TestAFileServesManyGoroutines(t *testing.T) {
	car := must(hkxkit.Open("examples/wd1-car.hkx", hkxkit.OpenOptions{}))
	var users sync.WaitGroup
	for range 4 {
		users.Go(func() {
			findings, _ := car.Verify()
			if _, _, err := car.Repair(hkxkit.RepairOptions{All: true}); err != nil || findings != nil || car.Warnings() != nil || len(car.Scene().Shapes) != 10 {
				t.Errorf("got %v and the error %v", findings, err)
			}
		})
	}
	users.Wait()
}

func TestThePublicAPIKeepsItsPromises(t *testing.T) {
	var lines []string
	for _, name := range must(filepath.Glob("*.go")) {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file := must(parser.ParseFile(token.NewFileSet(), name, nil, 0))
		ast.FileExports(file)
		ast.Inspect(file, func(node ast.Node) bool {
			declared := declarations(node)
			lines = append(lines, declared...)
			return declared == nil
		})
	}
	promise.Keep(t, "testdata/api.txt", lines)
}

// declarations returns a line for each exported function, type, field and value that a node declares.
func declarations(node ast.Node) (lines []string) {
	switch n := node.(type) {
	case *ast.FuncDecl:
		name := n.Name.Name
		if n.Recv != nil {
			name = "(" + types.ExprString(n.Recv.List[0].Type) + ") " + name
		}
		return []string{"func " + name + strings.TrimPrefix(types.ExprString(n.Type), "func")}
	case *ast.ValueSpec:
		for _, name := range n.Names {
			lines = append(lines, "value "+name.Name)
		}
	case *ast.TypeSpec:
		record, ok := n.Type.(*ast.StructType)
		if !ok {
			return []string{"type " + n.Name.Name + " " + types.ExprString(n.Type)}
		}
		lines = []string{"type " + n.Name.Name + " struct"}
		for _, field := range record.Fields.List {
			if field.Names == nil {
				lines = append(lines, "type "+n.Name.Name+" embeds "+types.ExprString(field.Type))
			}
			for _, name := range field.Names {
				lines = append(lines, "field "+n.Name.Name+"."+name.Name+" "+types.ExprString(field.Type))
			}
		}
	}
	return lines
}
