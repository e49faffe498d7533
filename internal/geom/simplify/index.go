package simplify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// none stands for a face, a vertex or a part that is not there.
const none = -1

func nones(count int) []int32 { return slices.Repeat([]int32{none}, count) }

// treeDepth is more than the depth of any tree that bvh builds.
const treeDepth = 64

// index finds the faces of a mesh by place. It is safe for concurrent use.
type index struct {
	mesh  geom.Mesh
	nodes []bvh.Node
}

// filter says which faces a search may find. A nil filter admits all.
type filter func(face int32) bool

func newIndex(mesh geom.Mesh) *index {
	boxes := make([]geom.Box, len(mesh.Triangles))
	for i := range boxes {
		boxes[i] = geom.BoxOf(mesh.Corners(i))
	}
	return &index{mesh: mesh, nodes: bvh.Build(boxes)}
}

func (x *index) triangle(face int32) triangle {
	corners := &x.mesh.Triangles[face]
	return triangle{x.mesh.Vertices[corners[0]], x.mesh.Vertices[corners[1]], x.mesh.Vertices[corners[2]]}
}

// pending is a node that a search has yet to visit, and how near it can be.
type pending struct {
	node     int32
	distance float64
}

// cast returns the first face that a ray meets within reach, from either side. Without one it returns none and the reach.
func (x *index) cast(r ray, reach float64, admits filter) (face int32, distance float64) {
	face = none
	if len(x.nodes) == 0 {
		return none, reach
	}
	slabs := r.slabs()
	var stack [treeDepth]pending
	for depth := 1; depth > 0; {
		depth--
		next := stack[depth]
		if next.distance > reach {
			continue
		}
		node := &x.nodes[next.node]
		if node.Second != 0 {
			first := pending{node: next.node + 1, distance: slabs.entry(&x.nodes[next.node+1].Box)}
			second := pending{node: node.Second, distance: slabs.entry(&x.nodes[node.Second].Box)}
			depth = pushNearerLast(&stack, depth, first, second, reach)
			continue
		}
		if admits != nil && !admits(node.Item) {
			continue
		}
		corners := x.triangle(node.Item)
		if hit := corners.hit(r); hit < reach {
			face = node.Item
			reach = hit
		}
	}
	return face, reach
}

// nearest returns the face that lies closest to p, if one is within reach.
func (x *index) nearest(p geom.Vec, reach float64, admits filter) int32 {
	return x.search(p, reach, admits, false)
}

// within returns any face that lies within reach of p, or none.
func (x *index) within(p geom.Vec, reach float64, admits filter) int32 {
	return x.search(p, reach, admits, true)
}

func (x *index) search(p geom.Vec, reach float64, admits filter, firstWillDo bool) (face int32) {
	face = none
	if len(x.nodes) == 0 {
		return none
	}
	best := reach * reach
	var stack [treeDepth]pending
	for depth := 1; depth > 0; {
		depth--
		next := stack[depth]
		if next.distance >= best {
			continue
		}
		node := &x.nodes[next.node]
		if node.Second != 0 {
			first := pending{node: next.node + 1, distance: boxDistance2(&x.nodes[next.node+1].Box, p)}
			second := pending{node: node.Second, distance: boxDistance2(&x.nodes[node.Second].Box, p)}
			depth = pushNearerLast(&stack, depth, first, second, best)
			continue
		}
		if admits != nil && !admits(node.Item) {
			continue
		}
		corners := x.triangle(node.Item)
		distance := corners.distance2(p)
		if distance >= best {
			continue
		}
		if firstWillDo {
			return node.Item
		}
		face = node.Item
		best = distance
	}
	return face
}

func pushNearerLast(stack *[treeDepth]pending, depth int, near, far pending, limit float64) int {
	if far.distance < near.distance {
		near, far = far, near
	}
	if far.distance <= limit {
		stack[depth] = far
		depth++
	}
	if near.distance <= limit {
		stack[depth] = near
		depth++
	}
	return depth
}

// walk visits the items of a tree whose boxes, and all boxes above them, are entered.
func walk(nodes []bvh.Node, enters func(*geom.Box) bool, visit func(item int32)) {
	if len(nodes) == 0 {
		return
	}
	var stack [treeDepth]int32
	for depth := 1; depth > 0; {
		depth--
		at := stack[depth]
		node := &nodes[at]
		switch {
		case !enters(&node.Box):
		case node.Second == 0:
			visit(node.Item)
		default:
			stack[depth] = node.Second
			stack[depth+1] = at + 1
			depth += 2
		}
	}
}

func overlaps(a, b *geom.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X &&
		a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y &&
		a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z
}

func boxDistance2(b *geom.Box, p geom.Vec) float64 {
	x := gap(b.Min.X, b.Max.X, p.X)
	y := gap(b.Min.Y, b.Max.Y, p.Y)
	z := gap(b.Min.Z, b.Max.Z, p.Z)
	return x*x + y*y + z*z
}

func gap(low, high, v float64) float64 {
	switch {
	case v < low:
		return low - v
	case v > high:
		return v - high
	}
	return 0
}

// ray starts at a point and runs along a unit vector.
type ray struct{ from, along geom.Vec }

func (r ray) at(distance float64) geom.Vec { return r3.Add(r.from, r3.Scale(distance, r.along)) }

// slabs is a ray made ready for tests against boxes.
type slabs struct{ from, inverse geom.Vec }

func (r ray) slabs() slabs {
	// A finite stand-in for 1/0 keeps a ray that lies in a box's side from making NaNs.
	invert := func(v float64) float64 { return 1 / math.Copysign(max(math.Abs(v), 1e-200), v) }
	return slabs{from: r.from, inverse: geom.V(invert(r.along.X), invert(r.along.Y), invert(r.along.Z))}
}

// span returns the distances at which the ray enters and leaves a box. It misses the box when the first is the larger.
func (s *slabs) span(b *geom.Box) (enter, leave float64) {
	enter, leave = clipSpan(0, math.MaxFloat64, (b.Min.X-s.from.X)*s.inverse.X, (b.Max.X-s.from.X)*s.inverse.X)
	enter, leave = clipSpan(enter, leave, (b.Min.Y-s.from.Y)*s.inverse.Y, (b.Max.Y-s.from.Y)*s.inverse.Y)
	return clipSpan(enter, leave, (b.Min.Z-s.from.Z)*s.inverse.Z, (b.Max.Z-s.from.Z)*s.inverse.Z)
}

func clipSpan(enter, leave, low, high float64) (float64, float64) {
	if high < low {
		low, high = high, low
	}
	if low > enter {
		enter = low
	}
	if high < leave {
		leave = high
	}
	return enter, leave
}

// entry returns the distance at which the ray enters a box, or infinity.
func (s *slabs) entry(b *geom.Box) float64 {
	enter, leave := s.span(b)
	if enter > leave {
		return math.Inf(1)
	}
	return enter
}
