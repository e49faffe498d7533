package decompose

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// outward returns a welded mesh with each of its loose parts turned right side out.
func outward(m geom.Mesh) geom.Mesh {
	type sums struct {
		normal       geom.Vec
		area, volume float64
	}
	partOf, parts := looseParts(m), make([]sums, len(m.Vertices))
	center, whole := m.Bounds().Center(), 0.0
	for i, t := range m.Triangles {
		p, normal := &parts[partOf(t[0])], m.Normal(i)
		volume := r3.Dot(r3.Sub(m.Vertices[t[0]], center), normal)
		*p = sums{r3.Add(p.normal, normal), p.area + length(normal), p.volume + volume}
		whole += volume
	}
	turned := geom.Mesh{Vertices: m.Vertices, Triangles: make([][3]uint32, len(m.Triangles))}
	for i, t := range m.Triangles {
		// The normals of a closed part cancel. An open one can't tell its own inside, and follows the whole.
		volume := whole
		if p := parts[partOf(t[0])]; length(p.normal) < 1e-6*p.area {
			volume = p.volume
		}
		if volume < 0 {
			t[1], t[2] = t[2], t[1]
		}
		turned.Triangles[i] = t
	}
	return turned
}

// looseParts returns a function that names, by one of its vertices, the connected part that a vertex is in.
func looseParts(m geom.Mesh) (partOf func(uint32) uint32) {
	parent := make([]uint32, len(m.Vertices))
	for v := range parent {
		parent[v] = uint32(v)
	}
	partOf = func(v uint32) uint32 {
		for parent[v] != v {
			parent[v] = parent[parent[v]]
			v = parent[v]
		}
		return v
	}
	for _, t := range m.Triangles {
		parent[partOf(t[1])] = partOf(t[0])
		parent[partOf(t[2])] = partOf(t[0])
	}
	return partOf
}
