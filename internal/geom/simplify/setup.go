package simplify

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
)

const (
	// An open edge, and a border between surfaces, is held as if a strip so many slacks wide stood on it.
	openEdgeStrip = 0.5
	borderStrip   = 2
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
		slack:    s.slack(),
		bound:    o.MaxError,
		firm:     mainWall,
		live:     len(s.labels),
		pace:     newPace(s.area / float64(len(s.labels))),
		requeued: make([]int32, len(s.mesh.Vertices)),
		marks:    make([]int32, len(s.mesh.Vertices)),
		queue:    &queue{},
	}
	if o.MaxTriangles == 0 {
		// Nothing but the bound ends the work, so what a budget would spare for its cost must be ruled out.
		c.slack = o.MaxError
		c.firm = panel
	}
	var light exposure
	var roles []role
	parallel.All(
		func() { roles = s.roles(c.slack, o.mainShare()) },
		func() {
			if o.MaxTriangles > 0 {
				light = s.exposure()
			}
		},
		func() { c.history = newHistory(s) },
		func() { c.districts = s.districts() },
		c.addVertices,
	)
	parallel.All(
		func() {
			c.addFaces(light.weights, roles)
			c.addBorders()
			c.clusters = c.newClusters(light.samples)
		},
		func() { c.openings = s.findOpenings(roles) },
		func() { c.addWitnesses(roles, o) },
	)
	for number, p := range s.parts {
		if p.buried {
			c.remove(int32(number))
		} else {
			c.queueRemoval(int32(number))
		}
	}
	var partners []int32
	parallel.All(c.queueEdges, func() { partners = c.partnersAcrossGaps() })
	c.link(partners)
	return c
}

// mainShare returns the share of the model's area from which a floor or a wall is a main one.
func (o Options) mainShare() float64 {
	if o.MaxTriangles == 0 {
		return leastMainShare
	}
	return min(max(mainTriangles/float64(o.MaxTriangles), leastMainShare), mostMainShare)
}

func (c *collapser) addWitnesses(roles []role, o Options) {
	if o.MaxError > 0 {
		c.witnesses = c.source.witnessesOfBound(o.MaxError)
		return
	}
	c.witnesses = c.source.guards(roles)
	c.guarding.mostHeld = int(heldShare * float64(o.MaxTriangles))
	c.guarding.looseningsLeft = mostLoosenings
}

func (c *collapser) queueEdges() {
	s := c.source
	for _, e := range s.edges {
		first := int32(e.ends[0])
		second := int32(e.ends[1])
		switch part := s.partOf[e.faces[0]]; {
		case c.faces[e.faces[0]].dead:
		case c.bound == 0 && s.isCard(part):
			// Half a card costs as much for each face as all of it. A low estimate would have every leaf examined in vain.
			c.queue.push(step{a: first, b: second}, c.removalCost(c.clusters.of(part)))
		default:
			c.queueEdge(first, second)
		}
	}
}

// isCard reports whether a part is one quad, with halves of like size.
func (s *source) isCard(number int32) bool {
	p := &s.parts[number]
	return len(p.faces) == 2 && 3*min(s.areas[p.faces[0]], s.areas[p.faces[1]]) > p.area
}

func (c *collapser) addVertices() {
	mesh := &c.source.mesh
	c.vertices = make([]vertex, len(mesh.Vertices))
	c.ties = make([]ties, len(mesh.Vertices))
	cornerOf := func(corner int) int32 { return int32(mesh.Triangles[corner/3][corner%3]) }
	for v, corners := range bucketed(len(c.vertices), 3*len(mesh.Triangles), cornerOf).all() {
		for i := range corners {
			corners[i] /= 3
		}
		c.ties[v].faces = corners
		c.vertices[v].degree = int32(len(corners))
		c.vertices[v].members = 1
	}
}

func (c *collapser) addFaces(weights []float64, roles []role) {
	s := c.source
	c.faces = make([]face, len(s.labels))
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
			if roles[f] >= panel {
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
