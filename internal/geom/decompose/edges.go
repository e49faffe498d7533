package decompose

import (
	"cmp"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// edge is one side of a face, in the direction that the face runs.
type edge struct {
	from, to uint32
	face     int32
}

func (e edge) key() uint64 { return uint64(min(e.from, e.to))<<32 | uint64(max(e.from, e.to)) }

// link is two faces that meet at an edge, which no third one has. They agree if they run along it in opposite directions.
type link struct {
	a, b  int32
	agree bool
}

// bundle is the sides of faces that run between the same two vertices.
type bundle struct {
	edge  // the first
	count int
	net   int // how many more run its way than the other
}

// bundleEdges returns the links at shared vertices, and the bundles that don't cancel.
func bundleEdges(m geom.Mesh) (links []link, uneven []bundle) {
	edges := make([]edge, 0, 3*len(m.Triangles))
	for face, t := range m.Triangles {
		for k, from := range t {
			if to := t[(k+1)%3]; to != from {
				edges = append(edges, edge{from: from, to: to, face: int32(face)})
			}
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.key(), b.key()) })
	for len(edges) > 0 {
		b := bundle{edge: edges[0]}
		for ; b.count < len(edges) && edges[b.count].key() == b.key(); b.count++ {
			if edges[b.count].from == b.from {
				b.net++
			} else {
				b.net--
			}
		}
		if b.count == 2 {
			links = append(links, link{a: b.face, b: edges[1].face, agree: b.net == 0})
		}
		if b.net != 0 {
			uneven = append(uneven, b)
		}
		edges = edges[b.count:]
	}
	return links, uneven
}
