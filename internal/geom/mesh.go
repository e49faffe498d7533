package geom

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

// Mesh is a list of triangles, counter-clockwise from outside.
type Mesh struct {
	Vertices  []Vec
	Triangles [][3]uint32
}

// Corners returns the three points of triangle i. It and Normal take a pointer, since copying m takes longer than they do.
func (m *Mesh) Corners(i int) (a, b, c Vec) {
	t := &m.Triangles[i]
	return m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]
}

// Normal returns the normal of triangle i, with twice the triangle's area as its length.
func (m *Mesh) Normal(i int) Vec {
	a, b, c := m.Corners(i)
	return r3.Cross(r3.Sub(b, a), r3.Sub(c, a))
}

// Bounds returns the box around the vertices.
func (m Mesh) Bounds() Box { return BoxOf(m.Vertices...) }

// Area returns the summed area of the triangles.
func (m Mesh) Area() float64 {
	sum := 0.0
	for i := range m.Triangles {
		sum += math.Sqrt(r3.Norm2(m.Normal(i)))
	}
	return sum / 2
}

// Volume returns what a closed mesh encloses. It is negative when the mesh is inside out.
func (m Mesh) Volume() float64 {
	sum := 0.0
	for i, t := range m.Triangles {
		// Measuring from a vertex keeps the precision of a mesh that is far from the origin.
		sum += r3.Dot(r3.Sub(m.Vertices[t[0]], m.Vertices[0]), m.Normal(i))
	}
	return sum / 6
}

// Closed reports whether m has triangles and every edge is matched by one that runs the other way.
// It compares indices, so weld first a mesh whose vertices are split.
func (m Mesh) Closed() bool {
	if !m.mayBeClosed() {
		return false
	}
	balance := make(map[[2]uint32]int, len(m.Triangles)*3/2)
	for _, t := range m.Triangles {
		for k, from := range t {
			to := t[(k+1)%3]
			if from < to {
				balance[[2]uint32{from, to}]++
			} else if to < from {
				balance[[2]uint32{to, from}]--
			}
		}
	}
	for _, n := range balance {
		if n != 0 {
			return false
		}
	}
	return len(m.Triangles) > 0
}

// mayBeClosed sums a number for each edge that its opposite cancels. That spares nearly all open meshes the map:
// see BenchmarkClosed.
func (m Mesh) mayBeClosed() bool {
	var sum uint32
	for _, t := range m.Triangles {
		for k, from := range t {
			to := t[(k+1)%3]
			sum += from * to * (to - from)
		}
	}
	return sum == 0
}

// Transformed returns m under t, with its faces still outward when t mirrors. It may share m's triangles.
func (m Mesh) Transformed(t Affine) Mesh {
	moved := Mesh{Vertices: t.Points(m.Vertices), Triangles: m.Triangles}
	if t.Det() < 0 {
		return moved.Flipped()
	}
	return moved
}

// Placed is Transformed for a caller that only reads the result, which may then share m's vertices too.
func (m Mesh) Placed(t Affine) Mesh {
	if t == Identity() {
		return m
	}
	return m.Transformed(t)
}

// Flipped returns m with every triangle facing the other way. It shares m's vertices.
func (m Mesh) Flipped() Mesh {
	flipped := Mesh{Vertices: m.Vertices, Triangles: make([][3]uint32, len(m.Triangles))}
	for i, t := range m.Triangles {
		flipped.Triangles[i] = [3]uint32{t[0], t[2], t[1]}
	}
	return flipped
}

// Append adds other's vertices and triangles to m.
func (m *Mesh) Append(other Mesh) {
	base := uint32(len(m.Vertices))
	m.Vertices = append(m.Vertices, other.Vertices...)
	m.Triangles = slices.Grow(m.Triangles, len(other.Triangles))
	for _, t := range other.Triangles {
		m.Triangles = append(m.Triangles, [3]uint32{base + t[0], base + t[1], base + t[2]})
	}
}

// Joined returns the meshes as one. A single mesh is returned as it is, since a copy of a large one is costly.
func Joined(meshes ...Mesh) (all Mesh) {
	if len(meshes) == 1 {
		return meshes[0]
	}
	var vertices, triangles int
	for _, m := range meshes {
		vertices += len(m.Vertices)
		triangles += len(m.Triangles)
	}
	all.Vertices = make([]Vec, 0, vertices)
	all.Triangles = make([][3]uint32, 0, triangles)
	for _, m := range meshes {
		all.Append(m)
	}
	return all
}

// AddPolygon adds a convex face as a fan of triangles.
func (m *Mesh) AddPolygon(face ...int) {
	for k := 2; k < len(face); k++ {
		m.Triangles = append(m.Triangles, [3]uint32{uint32(face[0]), uint32(face[k-1]), uint32(face[k])})
	}
}
