package simplify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// An open edge, and a border between surfaces, is held as if a strip so many slacks wide stood on it.
	openEdgeStrip = 0.5
	borderStrip   = 2
	// linkReach is the widest gap between two parts that may be closed, in slacks.
	linkReach = 0.25
	// A rod, such as a baluster or a handrail, stops a person as well as a post of this girth would, in metres.
	rodGirth = 0.4
	// mostRodBoost limits what that adds to a wire's weight.
	mostRodBoost = 4
	// rodLength is the least length of a rod, in metres.
	rodLength = 0.7
	// A main floor or wall has the share of the area that so many triangles of the budget stand for, within limits.
	mainTriangles  = 10
	leastMainShare = 0.002
	mostMainShare  = 0.02
)

func newCollapser(s *source, o Options) *collapser {
	c := &collapser{
		source:   s,
		history:  newHistory(s),
		slack:    strayShare * s.box.Diagonal(),
		openings: s.findOpenings(),
		firm:     mainWall,
		faces:    make([]face, len(s.labels)),
		vertices: make([]vertex, len(s.mesh.Vertices)),
		live:     len(s.labels),
		marks:    make([]int32, len(s.mesh.Vertices)),
	}
	var light exposure
	mainShare := leastMainShare
	if o.MaxTriangles > 0 {
		light = s.exposure()
		mainShare = min(max(mainTriangles/float64(o.MaxTriangles), leastMainShare), mostMainShare)
	} else {
		// Nothing but the bound ends the work, so what a budget would spare for its cost must be ruled out.
		c.slack = o.MaxError
		c.firm = panel
	}
	c.addFaces(light.weights, s.roles(c.slack, mainShare))
	c.addBorders()
	c.clusters = c.newClusters(light.samples)
	if o.MaxError > 0 {
		c.witnesses = newWitnesses(s, o.MaxError)
	}
	for number, p := range s.parts {
		if p.buried {
			c.remove(int32(number))
		} else {
			c.queueRemoval(int32(number))
		}
	}
	for _, e := range s.edges {
		if !c.faces[e.faces[0]].dead {
			c.queueEdge(int32(e.ends[0]), int32(e.ends[1]))
		}
	}
	c.linkAcrossGaps()
	return c
}

func (c *collapser) addFaces(weights []float64, roles []role) {
	s := c.source
	cornerOf := func(corner int) int32 { return int32(s.mesh.Triangles[corner/3][corner%3]) }
	for v, corners := range bucketed(len(c.vertices), 3*len(c.faces), cornerOf) {
		for i := range corners {
			corners[i] /= 3
		}
		c.vertices[v] = vertex{faces: corners, degree: int32(len(corners)), members: 1}
	}
	c.liveOfMesh = make([]int, s.labels[len(s.labels)-1].mesh+1)
	for f, corners := range s.mesh.Triangles {
		weight := s.parts[s.partOf[f]].rodBoost()
		if weights != nil {
			weight *= weights[f]
		}
		c.faces[f] = face{corners: corners, weight: float32(weight), layers: 1, role: roles[f]}
		c.liveOfMesh[s.labels[f].mesh]++
		mass := weight * s.areas[f] / 3
		for _, corner := range corners {
			v := &c.vertices[corner]
			v.mass += mass
			v.area += s.areas[f] / 3
			v.soft.addPlane(s.normals[f], mass/(c.slack*c.slack))
			if roles[f] != ordinary {
				v.stiff.addPlane(s.normals[f], mass/(c.slack*c.slack))
			}
		}
	}
}

// rodBoost returns by how much more a part matters to a person than to a ray.
func (p *part) rodBoost() float64 {
	if p.box.Diagonal() < rodLength || p.area == 0 {
		return 1
	}
	return min(max(rodGirth*math.Abs(p.ridges)/p.area, 1), mostRodBoost)
}

// addBorders holds the open edges and the borders between surfaces in place, which no plane of a face does.
func (c *collapser) addBorders() {
	s := c.source
	for _, e := range s.edges {
		strip := 0.0
		weight := 0.0
		if e.open() {
			strip = openEdgeStrip
		}
		for _, f := range e.faces {
			weight = max(weight, float64(c.faces[f].weight))
			if s.labels[f] != s.labels[e.faces[0]] {
				strip = borderStrip
			}
		}
		if strip == 0 {
			continue
		}
		along := s.edgeVector(e)
		mass := weight * length(along) * strip * c.slack / 2
		for _, end := range e.ends {
			c.vertices[end].mass += mass
			c.vertices[end].area += mass / weight
			c.vertices[end].soft.addLine(unit(along), mass/(c.slack*c.slack))
		}
	}
}

// linkAcrossGaps lets the corners of parts that almost meet be merged, as those of tiles and planks do.
func (c *collapser) linkAcrossGaps() {
	s := c.source
	if len(s.parts) == 1 {
		return
	}
	sharpEdges := make([]int32, len(c.vertices))
	for _, e := range s.edges {
		if e.open() || len(e.faces) == 2 && math.Abs(r3.Dot(s.normals[e.faces[0]], s.normals[e.faces[1]])) < 0.5 {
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
	for v, partner := range partners {
		if partner != none {
			c.vertices[v].links = append(c.vertices[v].links, partner)
			c.vertices[partner].links = append(c.vertices[partner].links, int32(v))
			c.queueEdge(int32(v), partner)
		}
	}
}

// partnerOf returns the nearest vertex of another part of like size, if the gap to it is narrow beside both.
func (c *collapser) partnerOf(v int32) int32 {
	const mostAreaRatio, gapsPerPart = 4, 10
	s := c.source
	own := &s.parts[s.partOf[c.vertices[v].faces[0]]]
	p := c.position(v)
	reach := min(linkReach*c.slack, own.box.Diagonal()/gapsPerPart)
	alike := func(f int32) bool {
		other := &s.parts[s.partOf[f]]
		return other != own && other.mesh == own.mesh && !other.buried &&
			other.area < mostAreaRatio*own.area && own.area < mostAreaRatio*other.area
	}
	nearest := s.index.nearest(p, reach, alike)
	partner := int32(none)
	if nearest == none {
		return none
	}
	for _, corner := range s.mesh.Triangles[nearest] {
		if distance := geom.Distance(p, s.mesh.Vertices[corner]); distance < reach {
			partner = int32(corner)
			reach = distance
		}
	}
	return partner
}
