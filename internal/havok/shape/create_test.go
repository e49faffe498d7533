package shape_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
)

// filledLater are the integer fields that follow from a shape's geometry, children or surface, and so are not set on creation.
var filledLater = []string{
	"userData", "numShapeKeyBits", "numVertices", "numBitsForChildShapeKey", "estimatedNumShapeKeys", "numTriangles", "numConvexShapes",
	"tree", "edgeWeldingMap", "triangleIsInterior", "quadIsFlat", "weldingType", "hasPerPrimitiveCollisionFilterInfo", "hasPerPrimitiveUserData",
	"shapeTag", "collisionFilterInfo", "filterInfo",
}

// integersOf returns every saved integer of an object that its class alone decides, by path.
func integersOf(v object.Value, path string, found map[string]uint64) map[string]uint64 {
	if !v.Valid() {
		return found
	}
	for _, f := range v.Type.AllFields() {
		switch {
		case f.Unsaved || slices.Contains(filledLater, f.Name):
		case f.Type.Kind == object.Int || f.Type.Kind == object.Bool:
			found[path+f.Name] = v.Member(&f).Uint()
		case f.Type.Kind == object.Record:
			integersOf(v.Member(&f), path+f.Name+".", found)
		}
	}
	return found
}

func describe(shape, entry object.Value) map[string]uint64 {
	return integersOf(entry, "entry.", integersOf(shape, "", map[string]uint64{}))
}

// eachClassOf calls visit for the first node of each class in a file.
func eachClassOf(d *document.Document, visit func(n *shape.Node, own map[string]uint64)) {
	seen := map[string]bool{}
	for _, root := range d.World.Shapes.Roots {
		for n := range root.Each {
			if seen[n.Scene.Class] {
				continue
			}
			seen[n.Scene.Class] = true
			var entry object.Value
			if len(n.Children) > 0 {
				entry = n.Children[0].Records()[1]
			}
			visit(n, describe(n.Records()[0], entry))
		}
	}
}

// A new shape must have, in each field, what a real shape of its class and version has there.
func TestNewShapesEqualRealOnesFieldByField(t *testing.T) {
	type field struct{ version, class, path string }
	inRealFiles := map[field][]uint64{}
	written := map[field][]uint64{}
	classes := map[string]bool{}
	for _, row := range documenttest.Collisions(t) {
		d := documenttest.Sample(t, row["file"])
		editor := d.World.Edit(d.File.Version, 0.001).Shapes
		eachClassOf(d, func(n *shape.Node, own map[string]uint64) {
			note := func(table map[field][]uint64, values map[string]uint64) {
				for path, value := range values {
					key := field{version: d.File.Version, class: n.Scene.Class, path: path}
					table[key] = append(table[key], value)
				}
			}
			note(inRealFiles, own)
			for _, useTemplate := range []bool{true, false} {
				if created, entry, ok := editor.CreateLike(n, useTemplate); ok {
					note(written, describe(created, entry))
					classes[n.Scene.Class] = true
				}
			}
		})
	}
	var wrong []string
	for key, values := range written {
		for _, value := range values {
			if !slices.Contains(inRealFiles[key], value) {
				wrong = append(wrong, fmt.Sprintf("%s %s.%s is %#x, and in real files %#x", key.version, key.class, key.path, value, slices.Compact(inRealFiles[key])))
			}
		}
	}
	slices.Sort(wrong)
	for _, line := range slices.Compact(wrong) {
		t.Error(line)
	}
	for _, class := range []string{
		"hkpBvCompressedMeshShape", "hkpConvexVerticesShape", "hkpBoxShape", "hkpSphereShape", "hkpCapsuleShape", "hkpCylinderShape",
		"hkpListShape", "hkpStaticCompoundShape", "hkpConvexTranslateShape",
		"hknpCompressedMeshShape", "hknpConvexPolytopeShape", "hknpSphereShape", "hknpCapsuleShape", "hknpCylinderShape",
		"hknpCompoundShape", "hknpDynamicCompoundShape",
	} {
		if !classes[class] {
			t.Errorf("no %s was compared, only %q", class, slices.Sorted(maps.Keys(classes)))
		}
	}
}
