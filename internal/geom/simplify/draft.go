package simplify

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// draft is the simplified mesh at one moment of a history.
type draft struct {
	soup
	origins []int32 // for each face, the source's that it was
	faceOf  []int32 // for each of the source's faces, what it has become, or none
}

func (h *history) draft() draft {
	d := draft{faceOf: nones(len(h.source.labels))}
	heirs := make([]uint32, len(h.positions))
	for v := range heirs {
		heirs[v] = uint32(h.heir(int32(v)))
	}
	d.mesh.Vertices = slices.Clone(h.positions)
	for face, was := range h.source.mesh.Triangles {
		corners := [3]uint32{heirs[was[0]], heirs[was[1]], heirs[was[2]]}
		if hasRepeat(corners) || h.removed[h.source.partOf[face]] {
			continue
		}
		t := triangle{h.positions[corners[0]], h.positions[corners[1]], h.positions[corners[2]]}
		if t.normal() != (geom.Vec{}) {
			d.mesh.Triangles = append(d.mesh.Triangles, corners)
			d.labels = append(d.labels, h.source.labels[face])
			d.origins = append(d.origins, int32(face))
		}
	}
	repeats := d.repeats()
	d.drop(repeats)
	d.origins = without(d.origins, repeats)
	for face, origin := range d.origins {
		d.faceOf[origin] = int32(face)
	}
	return d
}

func (d *draft) triangle(face int32) triangle { return triangleOf(&d.mesh, face) }

// twinOf returns the face that is exactly like one of another draft, or none.
func (d *draft) twinOf(other *draft, face int32) int32 {
	if d.faceOf == nil {
		return none
	}
	twin := d.faceOf[other.origins[face]]
	if twin == none || d.triangle(twin) != other.triangle(face) {
		return none
	}
	return twin
}

// facesNotIn returns the faces that have no twin in another draft.
func (d *draft) facesNotIn(other *draft) (faces []int32) {
	for face := range int32(len(d.origins)) {
		if other.twinOf(d, face) == none {
			faces = append(faces, face)
		}
	}
	return faces
}

// facesFrom returns the twins of some faces of another draft.
func (d *draft) facesFrom(other *draft, faces []int32) (twins []int32) {
	for _, face := range faces {
		if twin := d.twinOf(other, face); twin != none {
			twins = append(twins, twin)
		}
	}
	return twins
}

// touching returns the faces whose boxes meet any of some boxes.
func (d *draft) touching(boxes []geom.Box) *draft {
	tree := bvh.Build(boxes)
	near := &draft{}
	near.mesh.Vertices = d.mesh.Vertices
	for face, corners := range d.mesh.Triangles {
		around := geom.BoxOf(d.mesh.Corners(face))
		touches := false
		walk(tree, func(box *geom.Box) bool { return !touches && geom.Overlap(box, &around) }, func(int32) { touches = true })
		if touches {
			near.mesh.Triangles = append(near.mesh.Triangles, corners)
			near.labels = append(near.labels, d.labels[face])
			near.origins = append(near.origins, d.origins[face])
		}
	}
	return near
}
