package simplify

import (
	"cmp"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// star is the faces around an edge.
type star struct {
	ends
	dying   []int32 // on both ends
	wings   []wing  // on one end
	before  areas
	creases []crease
	places  [3]place
}

// wing is a face of which a collapse moves one corner.
type wing struct {
	face   int32
	corner int
	rim    [2]int32 // the other corners, in the face's order
	moved  triangle // the last result of movedTo
	normal geom.Vec // twice the area long
	twin   int32    // the face of another wing with the same rim, which takes its place; or none
	paired bool     // it is either of those
}

func (w *wing) vanishes() bool { return w.twin != none }

// movedTo returns the wing with its corner at a point. It is valid until the next call.
func (w *wing) movedTo(at geom.Vec) *triangle {
	w.moved[0] = at
	return &w.moved
}

// gather makes the star that of an edge.
func (c *collapser) gather(a, b int32) {
	s := &c.star
	c.join(&s.ends, a, b)
	s.clear()
	c.gatherEnd(a, b)
	ofFirst := len(s.wings)
	c.gatherEnd(b, a)
	for i := range ofFirst {
		for k := ofFirst; k < len(s.wings); k++ {
			first := &s.wings[i]
			second := &s.wings[k]
			if first.rim == second.rim || first.rim == [2]int32{second.rim[1], second.rim[0]} {
				c.pair(first, second)
			}
		}
	}
}

// gatherAlone makes the star that of one vertex.
func (c *collapser) gatherAlone(v int32) {
	own := &c.vertices[v]
	c.star.ends = ends{a: v, b: none, origin: c.position(v), soft: own.soft, stiff: own.stiff, mass: own.mass}
	c.star.clear()
	c.gatherEnd(v, none)
}

func (s *star) clear() {
	s.dying = s.dying[:0]
	s.wings = s.wings[:0]
	s.creases = s.creases[:0]
	s.before = areas{}
}

func (c *collapser) gatherEnd(end, other int32) {
	s := &c.star
	first := len(s.creases)
	for _, f := range c.livingFaces(end) {
		corners := &c.faces[f].corners
		corner := 0
		for corners[corner] != uint32(end) {
			corner++
		}
		rim := [2]int32{int32(corners[(corner+1)%3]), int32(corners[(corner+2)%3])}
		dies := rim[0] == other || rim[1] == other
		next := c.position(rim[0])
		last := c.position(rim[1])
		normal := r3.Cross(r3.Sub(next, c.position(end)), r3.Sub(last, c.position(end)))
		size := length(normal)
		if size > 0 {
			s.addToCreases(first, end, rim, r3.Scale(1/size, normal), &c.faces[f])
		}
		if dies && end == s.b {
			continue
		}
		s.before.add(&c.faces[f], size/2, c.firm)
		if dies {
			s.dying = append(s.dying, f)
		} else {
			s.wings = append(s.wings, wing{face: f, corner: corner, rim: rim, moved: triangle{1: next, 2: last}, normal: normal, twin: none})
		}
	}
	c.keepSharpCreases(first)
}

// pair chooses which of two wings on the same rim is to stay.
func (c *collapser) pair(stays, goes *wing) {
	if cmp.Or(cmp.Compare(c.faces[goes.face].role, c.faces[stays.face].role), cmp.Compare(goes.normal.Z, stays.normal.Z)) > 0 {
		stays, goes = goes, stays
	}
	stays.paired = true
	goes.paired = true
	goes.twin = stays.face
}

// saved returns the number of faces that the star's collapse removes.
func (s *star) saved() int {
	count := len(s.dying)
	for i := range s.wings {
		if s.wings[i].vanishes() {
			count++
		}
	}
	return count
}

// vanishes reports whether the collapse leaves none of the star's faces.
func (s *star) vanishes() bool { return len(s.wings) == 0 }

// anyFace returns one of the star's faces.
func (s *star) anyFace() int32 {
	if len(s.dying) > 0 {
		return s.dying[0]
	}
	return s.wings[0].face
}
