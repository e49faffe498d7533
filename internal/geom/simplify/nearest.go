package simplify

import "github.com/hkxkit/hkxkit/internal/geom"

// search is the state of a look for the face nearest to a point. Its distances are squared.
type search struct {
	point  geom.Vec
	admits filter
	enough float64 // a face as near as this ends it
	best   float64
	face   int32 // or none
}

func (s *search) isOver() bool { return s.face != none && s.best <= s.enough }

// nearest returns the face that lies closest to p, if one is within reach.
func (x *index) nearest(p geom.Vec, reach float64, admits filter) int32 {
	s := search{point: p, admits: admits, best: reach * reach, face: none}
	if len(x.nodes) > 0 {
		x.searchBelow(0, &s)
	}
	return s.face
}

// nearEnough is nearest, but takes the first face that lies within enough. It looks outward from a likely face, or none,
// which spares it most of the tree. BenchmarkIndex shows the gain.
func (x *index) nearEnough(likely int32, p geom.Vec, enough, reach float64, admits filter) int32 {
	if likely == none {
		return x.nearest(p, reach, admits)
	}
	s := search{point: p, admits: admits, enough: enough * enough, best: reach * reach, face: none}
	x.tryFace(likely, &s)
	for at := x.leafOf[likely]; at != 0 && !s.isOver(); at = x.parentOf[at] {
		if sibling := x.siblingOf(at); geom.SquaredDistanceToBox(&x.nodes[sibling].Box, p) < s.best {
			x.searchBelow(sibling, &s)
		}
	}
	return s.face
}

func (x *index) searchBelow(at int32, s *search) {
	node := &x.nodes[at]
	if node.Second == 0 {
		x.tryFace(node.Item, s)
		return
	}
	first := branch{node: at + 1, distance: geom.SquaredDistanceToBox(&x.nodes[at+1].Box, s.point)}
	second := branch{node: node.Second, distance: geom.SquaredDistanceToBox(&x.nodes[node.Second].Box, s.point)}
	near, far := nearerFirst(first, second)
	if near.distance < s.best {
		x.searchBelow(near.node, s)
	}
	if far.distance < s.best && !s.isOver() {
		x.searchBelow(far.node, s)
	}
}

func (x *index) tryFace(face int32, s *search) {
	if s.admits != nil && !s.admits(face) {
		return
	}
	if distance := x.distance2(face, s.point); distance < s.best {
		s.face = face
		s.best = distance
	}
}

// distance2 returns the square of the distance from a face to p.
func (x *index) distance2(face int32, p geom.Vec) float64 {
	corners := &x.mesh.Triangles[face]
	return toTriangle2(p, x.mesh.Vertices[corners[0]], x.mesh.Vertices[corners[1]], x.mesh.Vertices[corners[2]])
}
