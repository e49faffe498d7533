package bvh

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// leafTriangles is the most that a leaf of a Surface holds.
	leafTriangles = 6
	// mortonSteps is the number of steps on each axis of a Morton code, which interleaves the bits of three coordinates.
	mortonSteps = 1 << 10
)

// NewSurface indexes m, which must not change afterwards.
// Most surfaces answer fewer queries than they have triangles, so the tree is the quick kind, from Morton codes.
func NewSurface(m geom.Mesh) *Surface {
	s := &Surface{mesh: m, triangles: make([]int32, len(m.Triangles))}
	if len(m.Triangles) == 0 {
		return s
	}
	for i := range s.triangles {
		s.triangles[i] = int32(i)
	}
	s.nodes = make([]surfaceNode, 0, 3*len(m.Triangles)/leafTriangles+1)
	s.addSubtree(0, s.sortByMortonCode(s.triangles, m.Bounds()))
	return s
}

// sortByMortonCode sorts triangles whose centres lie in a box, and returns their codes.
func (s *Surface) sortByMortonCode(triangles []int32, box geom.Box) []ranked {
	scale := (mortonSteps - 1) / geom.Largest(box.Size())
	codes := ascending(len(triangles), func(i int) uint32 {
		at := r3.Scale(scale, r3.Sub(s.center(triangles[i]), box.Min))
		return spreadBits(at.X) | spreadBits(at.Y)<<1 | spreadBits(at.Z)<<2
	})
	unsorted := slices.Clone(triangles)
	for i, code := range codes {
		triangles[i] = unsorted[code.index()]
	}
	return codes
}

func (s *Surface) center(triangle int32) geom.Vec {
	corners := &s.mesh.Triangles[triangle]
	vertices := s.mesh.Vertices
	return r3.Scale(1.0/3, r3.Add(r3.Add(vertices[corners[0]], vertices[corners[1]]), vertices[corners[2]]))
}

func (s *Surface) boxAround(triangles []int32) geom.Box {
	low, high := geom.Splat(math.Inf(1)), geom.Splat(math.Inf(-1))
	for _, triangle := range triangles {
		for _, corner := range &s.mesh.Triangles[triangle] {
			low = geom.Min(low, s.mesh.Vertices[corner])
			high = geom.Max(high, s.mesh.Vertices[corner])
		}
	}
	return geom.Box{Min: low, Max: high}
}

// spreadBits puts two zeros after each bit of a step's number. What is not a number counts as step 0.
func spreadBits(step float64) uint32 {
	if !(step > 0 && step < mortonSteps) {
		return 0
	}
	n := uint32(step)
	n = (n | n<<16) & 0x030000FF
	n = (n | n<<8) & 0x0300F00F
	n = (n | n<<4) & 0x030C30C3
	return (n | n<<2) & 0x09249249
}

// addSubtree adds the nodes over the triangles from start on, which have the given codes.
func (s *Surface) addSubtree(start int, codes []ranked) {
	triangles := s.triangles[start:][:len(codes)]
	if len(codes) <= leafTriangles {
		s.nodes = append(s.nodes, surfaceNode{box: s.boxAround(triangles), at: int32(start), count: int32(len(codes))})
		return
	}
	if differingBits(codes) == 0 {
		// A detailed part of a large mesh can lie within one step, and needs finer codes of its own.
		box := geom.EmptyBox()
		for _, triangle := range triangles {
			box = box.Extend(s.center(triangle))
		}
		codes = s.sortByMortonCode(triangles, box)
	}
	middle := len(codes) / 2
	if differing := differingBits(codes); differing > 0 {
		middle = sort.Search(len(codes), func(i int) bool { return codes[i].key()>>(differing-1)&1 == 1 })
	}
	root := len(s.nodes)
	s.nodes = append(s.nodes, surfaceNode{})
	s.addSubtree(start, codes[:middle])
	second := len(s.nodes)
	s.addSubtree(start+middle, codes[middle:])
	s.nodes[root] = surfaceNode{box: s.nodes[root+1].box.Union(s.nodes[second].box), at: int32(second)}
}

// differingBits returns how many low bits are left of sorted codes after those that they all share.
func differingBits(codes []ranked) int { return bits.Len32(codes[0].key() ^ codes[len(codes)-1].key()) }
