package physics_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
)

// Code that asks for a field with Find, Has or SetIfPresent does nothing when the name is misspelt. These tests read the
// source, and hold every string that may be a field's path to the classes that we know.

// onlyInSamples are the fields that no built-in layout has, since they are of versions that always describe themselves.
var onlyInSamples = []string{
	"desiredBodyId", "invCosMinAngle", "invCosMaxAngle", "tanMinAngle", "tanMaxAngle",
	"hull", "obb", "maxAllowedPenetration",
	"boundingRadius", "instanceVelocities", "instanceId", "parentShape", "isEmpty",
	"firstPrimitiveIndex", "hasSimdTree", "isCompact", "isLeaf", "points",
	"meshstorage", "trianglesSubparts", "shapesSubparts", "triangleRadius", "numTriangleShapes", "stridingType", "indexStriding",
	"flipAlternateTriangles", "indices8", "indices16", "indices32", "materialIndices", "materialIndices16", "namedMaterials",
}

// notFields are the strings in tables that name something else.
var notFields = []string{"ragdoll", "hinge", "angle", "twist", "plane", "filters", "surfaces"}

var (
	accessors = []string{"Get", "Find", "Has", "Present", "SetIfPresent", "Field", "MustField", "ScaleNumbers", "entry", "atomAt", "setAngle"}
	fieldPath = regexp.MustCompile(`^[a-z0-9]\w*(\.\w+)*$`)
)

// fieldPathsInSource returns the paths that are passed to an accessor or stand in a table, each with a place where it does.
func fieldPathsInSource(t *testing.T) map[string]token.Position {
	t.Helper()
	files := token.NewFileSet()
	paths := map[string]token.Position{}
	note := func(candidates ...ast.Expr) {
		for _, candidate := range candidates {
			literal, ok := candidate.(*ast.BasicLit)
			if !ok || literal.Kind != token.STRING {
				continue
			}
			path, _ := strconv.Unquote(literal.Value)
			if fieldPath.MatchString(path) && !strings.HasPrefix(path, "hk") && !slices.Contains(notFields, path) {
				paths[path] = files.Position(literal.Pos())
			}
		}
	}
	for _, source := range sourcesOf(t, "../shape", "../physics") {
		file, err := parser.ParseFile(files, source, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.CallExpr:
				if slices.Contains(accessors, calledName(n)) {
					note(n.Args...)
				}
			case *ast.CompositeLit:
				note(n.Elts...)
			case *ast.KeyValueExpr:
				note(n.Key, n.Value)
			}
		}
	}
	return paths
}

func sourcesOf(t *testing.T, folders ...string) (sources []string) {
	for _, folder := range folders {
		found, err := filepath.Glob(filepath.Join(folder, "*.go"))
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, found...)
	}
	return slices.DeleteFunc(sources, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
}

func calledName(call *ast.CallExpr) string {
	switch f := call.Fun.(type) {
	case *ast.SelectorExpr:
		return f.Sel.Name
	case *ast.Ident:
		return f.Name
	}
	return ""
}

func anyHas(classes []*object.Type, path string) bool {
	return slices.ContainsFunc(classes, func(class *object.Type) bool {
		return object.Value{Item: &object.Item{}, Type: class}.Has(path)
	})
}

func builtInClasses() (classes []*object.Type) {
	for _, version := range []string{"hk_2010.2.0-r1", "hk_2014.1.0-r1", "hk_2014.2.0-r1", "20150100", "20170200"} {
		classes = append(classes, layout.Shared(version, layout.Rules{PointerSize: 8}).Classes()...)
	}
	return classes
}

func TestEveryFieldNameExists(t *testing.T) {
	paths := fieldPathsInSource(t)
	classes := builtInClasses()
	if len(paths) < 200 {
		t.Errorf("only %d paths were found", len(paths))
	}
	for path, at := range paths {
		if !anyHas(classes, path) && !slices.Contains(onlyInSamples, path) {
			t.Errorf("%v: no class has the field %q", at, path)
		}
	}
}

func TestTheOtherFieldNamesExistInSamples(t *testing.T) {
	var classes []*object.Type
	for _, name := range containertest.Names(t) {
		f := containertest.Open(t, name)
		if f.Tagfile != nil {
			classes = append(classes, f.Tagfile.Types[1:]...)
		}
		for _, it := range f.Graph.Items {
			if !slices.Contains(classes, it.Type) {
				classes = append(classes, it.Type)
			}
		}
	}
	for _, path := range onlyInSamples {
		if !anyHas(classes, path) {
			t.Errorf("no sample has the field %q", path)
		}
	}
}
