package simplify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// linkReach is the widest gap between two parts that may be closed, in slacks.
	linkReach = 0.25
	// A part must be gapsPerPart times as large as the gap, and the other's area within mostAreaRatio of its own.
	gapsPerPart   = 10
	mostAreaRatio = 4
	// sharpCosine is that of the angle between two faces from which their edge leads to a corner.
	sharpCosine = 0.5
)

// partnersAcrossGaps returns, for each corner of a part, the one of another that it almost meets, as with tiles and planks.
func (c *collapser) partnersAcrossGaps() []int32 {
	s := c.source
	if len(s.parts) == 1 {
		return nil
	}
	sharpEdges := make([]int32, len(c.vertices))
	for _, e := range s.edges {
		isSharp := len(e.faces) == 2 && math.Abs(r3.Dot(s.normals[e.faces[0]], s.normals[e.faces[1]])) < sharpCosine
		if isSharp || e.open() {
			sharpEdges[e.ends[0]]++
			sharpEdges[e.ends[1]]++
		}
	}
	partners := nones(len(c.vertices))
	parallel.Ranges(len(c.vertices), raysPerWorker, func(start, end int) {
		for v := start; v < end; v++ {
			if sharpEdges[v] >= 2 && c.vertices[v].degree > 0 {
				partners[v] = c.partnerOf(int32(v))
			}
		}
	})
	return partners
}

// link lets vertices be merged with their partners.
func (c *collapser) link(partners []int32) {
	for v, partner := range partners {
		if partner != none {
			c.ties[v].links = append(c.ties[v].links, partner)
			c.ties[partner].links = append(c.ties[partner].links, int32(v))
			c.queueEdge(int32(v), partner)
		}
	}
}

// partnerOf returns the nearest vertex of another part of like size, if the gap to it is narrow beside both.
func (c *collapser) partnerOf(v int32) int32 {
	s := c.source
	face := c.ties[v].faces[0]
	own := &s.parts[s.partOf[face]]
	p := c.position(v)
	reach := min(linkReach*c.slack, own.box.Diagonal()/gapsPerPart)
	alike := func(f int32) bool {
		other := &s.parts[s.partOf[f]]
		return other != own && other.mesh == own.mesh && !other.buried &&
			other.area < mostAreaRatio*own.area && own.area < mostAreaRatio*other.area
	}
	nearest := s.index.nearEnough(face, p, 0, reach, alike)
	if nearest == none {
		return none
	}
	partner := int32(none)
	for _, corner := range s.mesh.Triangles[nearest] {
		if distance := geom.Distance(p, s.mesh.Vertices[corner]); distance < reach {
			partner = int32(corner)
			reach = distance
		}
	}
	return partner
}
