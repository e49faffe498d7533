package hkxkit

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Fault is a [Finding], and where it lies.
type Fault struct {
	Finding   Finding
	Shapes    []int    // the shapes at or below it, as indices into Scene.Shapes
	Places    []Bounds // in the world, one for each time that the rule is broken; none when it has no place
	Triangles []int    // when it is one mesh's, the triangles that lie within the places
}

// Faults is [File.Verify] for a program that shows where the rules are broken.
func (f *File) Faults() (faults []Fault, warnings []string) {
	findings, warnings := f.doc.Verify()
	for _, finding := range findings {
		fault := Fault{
			Finding: Finding{Shape: finding.Subject, Rule: finding.Rule, Message: finding.Message},
			Shapes:  slices.Clone(finding.Shapes),
		}
		places := finding.Places
		if len(places) == 0 && !finding.Box.Empty() {
			places = []geom.Box{finding.Box}
		}
		for _, place := range places {
			fault.Places = append(fault.Places, publicBounds(place))
		}
		if len(finding.Shapes) == 1 {
			if finding.Rule == RuleContainment {
				places = innermost(places)
			}
			fault.Triangles = trianglesWithin(f.doc.Scene.Shapes[finding.Shapes[0]], places)
		}
		faults = append(faults, fault)
	}
	return faults, warnings
}

// innermost drops each box that holds another. A face that sticks out of its own box sticks out of those above it too,
// and they hold sound faces as well.
func innermost(boxes []geom.Box) (inner []geom.Box) {
	if len(boxes) == 0 {
		return nil
	}
	tree := bvh.Build(boxes)
	outer := make([]bool, len(boxes))
	for _, box := range boxes {
		bvh.AnyLeaf(tree, box, 0, func(holder int) bool {
			outer[holder] = outer[holder] || boxes[holder] != box
			return false
		})
	}
	for i, box := range boxes {
		if !outer[i] {
			inner = append(inner, box)
		}
	}
	return inner
}

func trianglesWithin(shape *scene.Shape, places []geom.Box) (triangles []int) {
	if shape.Geometry == nil || shape.Geometry.Kind != scene.Mesh || len(places) == 0 {
		return nil
	}
	tree := bvh.Build(places)
	// Places come from float32.
	slack := tree[0].Box.Reach() * 1e-6
	for i := range shape.Geometry.Triangles {
		// A place is a box of the mesh's own space, turned into the world, so the triangle's box goes the same way.
		box := geom.BoxOf(shape.Geometry.Corners(i)).Transformed(shape.World)
		if bvh.AnyLeaf(tree, box, slack, func(int) bool { return true }) {
			triangles = append(triangles, i)
		}
	}
	return triangles
}
