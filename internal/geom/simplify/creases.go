package simplify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// sharpFold is the length of a crease's fold from which it is an outline. An open edge has 1, and a right angle √2.
const sharpFold = 0.9

// crease is an edge from one end of the star's edge.
type crease struct {
	from, to int32
	// fold is the sum of the normals of its faces, those that run toward the end taken negative. In a plane it is zero.
	fold   geom.Vec
	weight float64
}

// addToCreases adds a face to its two edges at one end, whose creases begin at an index.
func (s *star) addToCreases(first int, end int32, rim [2]int32, normal geom.Vec, f *face) {
	for _, to := range rim {
		i := first
		for i < len(s.creases) && s.creases[i].to != to {
			i++
		}
		if i == len(s.creases) {
			s.creases = append(s.creases, crease{from: end, to: to})
		}
		c := &s.creases[i]
		c.fold = r3.Add(c.fold, normal)
		c.weight = max(c.weight, float64(f.weight*f.layers))
		normal = r3.Scale(-1, normal)
	}
}

func (c *collapser) keepSharpCreases(first int) {
	s := &c.star
	kept := s.creases[:first]
	for _, k := range s.creases[first:] {
		if r3.Norm2(k.fold) >= sharpFold*sharpFold {
			kept = append(kept, k)
		}
	}
	s.creases = kept
}

// sweptArea returns the weighted area that the star's outlines pass over. Unlike the change in area, it sees a corner that
// uncovers as much on one side as it covers on the other.
func (c *collapser) sweptArea(at geom.Vec) (area float64) {
	for i := range c.star.creases {
		k := &c.star.creases[i]
		from := c.position(k.from)
		swept := r3.Cross(r3.Sub(at, from), r3.Sub(c.position(k.to), from))
		area += k.weight * math.Abs(r3.Dot(swept, k.fold)) / 2
	}
	return sweepShare * area
}

// sweepShare allows for the sweeps of neighbouring outlines, which overlap.
const sweepShare = 0.7
