package simplify

import (
	"cmp"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// label is what must not mix: the input mesh that a face belongs to, and its surface there.
type label struct{ mesh, surface uint32 }

// soup is the faces of all input meshes together. No vertex belongs to two of those meshes.
type soup struct {
	mesh   geom.Mesh
	labels []label // for each face
}

func (s *soup) add(m Mesh, number uint32) {
	s.mesh.Append(m.Geometry.Welded())
	for face := range m.Geometry.Triangles {
		s.labels = append(s.labels, label{mesh: number, surface: m.surface(face)})
	}
}

func (s *soup) dropRepeats() { s.drop(s.repeats()) }

// repeats marks the faces that repeat a vertex, and of faces on the same three vertices all but the one that looks upward.
func (s *soup) repeats() []bool {
	faces := s.mesh.Triangles
	dropped := make([]bool, len(faces))
	lowest := func(face int) int32 { return int32(sorted(faces[face])[0]) }
	for _, around := range bucketed(len(s.mesh.Vertices), len(faces), lowest).all() {
		slices.SortStableFunc(around, func(a, b int32) int {
			first := sorted(faces[a])
			second := sorted(faces[b])
			if first != second {
				return slices.Compare(first[:], second[:])
			}
			return cmp.Compare(s.mesh.Normal(int(b)).Z, s.mesh.Normal(int(a)).Z)
		})
		var previous [3]uint32
		for _, face := range around {
			corners := sorted(faces[face])
			dropped[face] = corners == previous || hasRepeat(corners)
			previous = corners
		}
	}
	return dropped
}

func (s *soup) drop(faces []bool) {
	s.mesh.Triangles = without(s.mesh.Triangles, faces)
	s.labels = without(s.labels, faces)
}

// without removes the marked items of a list, in place.
func without[T any](items []T, marked []bool) []T {
	kept := items[:0]
	for i, item := range items {
		if !marked[i] {
			kept = append(kept, item)
		}
	}
	return kept
}

func hasRepeat(corners [3]uint32) bool {
	return corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]
}

func sorted(corners [3]uint32) [3]uint32 {
	low := min(corners[0], corners[1], corners[2])
	high := max(corners[0], corners[1], corners[2])
	return [3]uint32{low, corners[0] + corners[1] + corners[2] - low - high, high}
}

// split returns the faces as one mesh for each of the input's. One that had only faces without area stays as it was.
func (s soup) split(input []Mesh) []Mesh {
	meshes := make([]Mesh, len(input))
	renamed := nones(len(s.mesh.Vertices))
	for face, corners := range s.mesh.Triangles {
		m := &meshes[s.labels[face].mesh]
		for k, v := range corners {
			if renamed[v] == none {
				renamed[v] = int32(len(m.Geometry.Vertices))
				m.Geometry.Vertices = append(m.Geometry.Vertices, s.mesh.Vertices[v])
			}
			corners[k] = uint32(renamed[v])
		}
		m.Geometry.Triangles = append(m.Geometry.Triangles, corners)
		m.Surfaces = append(m.Surfaces, s.labels[face].surface)
	}
	for number := range meshes {
		if len(meshes[number].Surfaces) == 0 {
			meshes[number] = input[number]
		}
	}
	return meshes
}
