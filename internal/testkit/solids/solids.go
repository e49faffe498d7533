// Package solids generates meshes for examples, tests and benchmarks. They are closed and face outward, with Z up, in metres.
package solids

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
)

// Box returns the 12 triangles of b.
func Box(b geom.Box) geom.Mesh {
	return geom.Mesh{Vertices: b.Corners(), Triangles: primitive.Box{}.Mesh().Triangles}
}

// Torus returns a ring around the Z axis, of 2 × around × across triangles.
func Torus(major, minor float64, around, across int) geom.Mesh {
	var m geom.Mesh
	at := func(i, j int) int { return i%around*across + j%across }
	for i := range around {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(around))
		for j := range across {
			up, out := math.Sincos(2 * math.Pi * float64(j) / float64(across))
			radius := major + minor*out
			m.Vertices = append(m.Vertices, geom.V(radius*cos, radius*sin, minor*up))
			m.AddPolygon(at(i, j), at(i+1, j), at(i+1, j+1), at(i, j+1))
		}
	}
	return m
}

// Staircase returns solid stairs, 1 m wide, that climb along X by 0.2 m in every 0.3 m.
func Staircase(steps int) geom.Mesh {
	return blocks(
		[3][]float64{multiples(0.3, steps), {-0.5, 0.5}, multiples(0.2, steps)},
		func(x, _, z int) bool { return z <= x })
}

// Chair returns a seat with four legs and a back, as one surface, 0.9 m high.
func Chair() geom.Mesh {
	across := []float64{-0.225, -0.175, 0.175, 0.225}
	return blocks([3][]float64{across, across, {0, 0.42, 0.47, 0.9}}, func(x, y, z int) bool {
		leg := z == 0 && x != 1 && y != 1
		seat := z == 1
		back := z == 2 && y == 2
		return leg || seat || back
	})
}

// Ell returns two arms, 2 m long and 1 m thick, that meet at a right angle.
func Ell() geom.Mesh {
	return blocks([3][]float64{{0, 1, 2}, {0, 1}, {0, 1, 2}}, func(x, _, z int) bool { return x == 0 || z == 0 })
}

// Arch returns a half ring on two pillars. Its opening is 2 m wide and 2.5 m high, and is entered along Y.
func Arch() geom.Mesh {
	const inner, outer, halfDepth, pillar, stones = 1.0, 1.4, 0.25, 1.5, 12
	var m geom.Mesh
	section := func(cos, sin, z float64) {
		at := func(radius, y float64) geom.Vec { return geom.V(radius*cos, y, z+radius*sin) }
		m.Vertices = append(m.Vertices, at(inner, -halfDepth), at(inner, halfDepth), at(outer, halfDepth), at(outer, -halfDepth))
	}
	section(1, 0, 0)
	for i := range stones + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / stones)
		section(cos, sin, pillar)
	}
	section(-1, 0, 0)
	last := len(m.Vertices) - 4
	for s := 0; s < last; s += 4 {
		for k := range 4 {
			m.AddPolygon(s+k, s+4+k, s+4+(k+1)%4, s+(k+1)%4)
		}
	}
	m.AddPolygon(0, 1, 2, 3)
	m.AddPolygon(last+3, last+2, last+1, last)
	return m
}

// Globe returns a unit sphere with a vertex at each pole, and rings bands of faces between them.
func Globe(around, rings int) geom.Mesh {
	m := geom.Mesh{Vertices: []geom.Vec{{Z: -1}, {Z: 1}}}
	at := func(ring, i int) int { return 2 + ring*around + i%around }
	for ring := range rings - 1 {
		radius, depth := math.Sincos(math.Pi * float64(ring+1) / float64(rings))
		for i := range around {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(around))
			m.Vertices = append(m.Vertices, geom.V(radius*cos, radius*sin, -depth))
			if ring > 0 {
				m.AddPolygon(at(ring-1, i), at(ring-1, i+1), at(ring, i+1), at(ring, i))
			}
		}
	}
	for i := range around {
		m.AddPolygon(0, at(0, i+1), at(0, i))
		m.AddPolygon(1, at(rings-2, i), at(rings-2, i+1))
	}
	return m
}

// Subdivided returns the same surface with every triangle cut into four.
func Subdivided(m geom.Mesh) geom.Mesh {
	var fine geom.Mesh
	middle := func(a, b geom.Vec) geom.Vec { return r3.Scale(0.5, r3.Add(a, b)) }
	for i := range m.Triangles {
		a, b, c := m.Corners(i)
		fine.Append(geom.Mesh{
			Vertices:  []geom.Vec{a, b, c, middle(a, b), middle(b, c), middle(c, a)},
			Triangles: [][3]uint32{{0, 3, 5}, {1, 4, 3}, {2, 5, 4}, {3, 4, 5}},
		})
	}
	return fine.Welded()
}
