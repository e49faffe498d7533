package meshtree

import (
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// positionTable finds the builder's vertices by position. It is an open hash table of their indices plus one,
// because a map would hold every position again, and take a large part of the time.
type positionTable struct {
	seed    maphash.Seed
	entries []uint32
}

// entry returns the entry of the vertex at p, or the empty one where it belongs.
func (t positionTable) entry(vertices []vertex, p geom.Vec) *uint32 {
	// Adding 0 turns -0 into 0.
	hash := maphash.Comparable(t.seed, [3]uint64{math.Float64bits(p.X + 0), math.Float64bits(p.Y + 0), math.Float64bits(p.Z + 0)})
	for mask := uint64(len(t.entries) - 1); ; hash++ {
		if entry := &t.entries[hash&mask]; *entry == 0 || vertices[*entry-1].wanted == p {
			return entry
		}
	}
}

// weld makes one vertex for each position that a triangle with an area uses, and returns those triangles.
func (b *builder) weld(m geom.Mesh, values []uint32) (positionTable, []triangle) {
	most := min(len(m.Vertices), 3*len(m.Triangles))
	table := positionTable{maphash.MakeSeed(), make([]uint32, 2<<bits.Len(uint(most)))}
	b.vertices = make([]vertex, 0, most)
	weldedAs := make([]uint32, len(m.Vertices)) // the new index plus one
	triangles := make([]triangle, 0, len(m.Triangles))
	for i, corners := range m.Triangles {
		if normal(m.Corners(i)) == (geom.Vec{}) {
			continue
		}
		var t triangle
		for k, v := range corners {
			if weldedAs[v] == 0 {
				entry := table.entry(b.vertices, m.Vertices[v])
				if *entry == 0 {
					b.vertices = append(b.vertices, vertex{wanted: m.Vertices[v], home: -1})
					*entry = uint32(len(b.vertices))
				}
				weldedAs[v] = *entry
			}
			t.corners[k] = weldedAs[v] - 1
		}
		if values != nil {
			t.value = values[i]
		}
		triangles = append(triangles, t)
	}
	return table, triangles
}
