package hkxkit_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/testkit/promise"
)

// aliases holds the public types that are declared in an internal package, where the source of this one doesn't show their fields.
var aliases = map[string]reflect.Type{
	"Info":       reflect.TypeFor[hkxkit.Info](),
	"ModelInfo":  reflect.TypeFor[hkxkit.ModelInfo](),
	"Counts":     reflect.TypeFor[hkxkit.Counts](),
	"Census":     reflect.TypeFor[hkxkit.Census](),
	"Classes":    reflect.TypeFor[hkxkit.Classes](),
	"Difference": reflect.TypeFor[hkxkit.Difference](),
	"Facts":      reflect.TypeFor[hkxkit.Facts](),
}

// A program may compare these with ==, which a slice, a map or a function among their fields would break.
var _ = []any{
	map[hkxkit.Body]bool{}, map[hkxkit.Change]bool{}, map[hkxkit.Finding]bool{},
	map[hkxkit.ExportOptions]bool{}, map[hkxkit.RepairOptions]bool{}, map[hkxkit.SaveOptions]bool{},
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
	for name, alias := range aliases {
		lines = append(lines, members(name, alias, nil)...)
	}
	for _, line := range lines {
		if name, isAlias := strings.CutPrefix(line, "alias "); isAlias && aliases[name] == nil {
			t.Errorf("add %s to the aliases, so that its fields are promised too", name)
		}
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
		if n.Assign.IsValid() {
			return []string{"alias " + n.Name.Name}
		}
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

// members returns a line for each exported field and method that can be reached from a type.
func members(path string, t reflect.Type, within []reflect.Type) (lines []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || slices.Contains(within, t) {
		return nil
	}
	for method := range reflect.PointerTo(t).Methods() {
		lines = append(lines, "method "+path+"."+method.Name)
	}
	for field := range t.Fields() {
		if field.IsExported() {
			name := path + "." + field.Name
			lines = append(lines, "field "+name+" "+field.Type.Kind().String())
			lines = append(lines, members(name, field.Type, append(within, t))...)
		}
	}
	return lines
}
