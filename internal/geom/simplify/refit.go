package simplify

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// So many points of the source are drawn for each simplified face, and at most so many in all.
	pointsPerFace = 24
	mostPoints    = 60000
	refitRounds   = 2
	sweeps        = 2
	// damping holds a vertex where it is, with the weight of so many points.
	damping = 0.3
	// planeShare is the weight of a vertex's quadric beside that of the points.
	planeShare = 0.03
	// pointReach is how far from the simplified faces a point may lie and still draw them, in slacks.
	pointReach = 4
	// onFace is the distance, in slacks, within which it lies on one.
	onFace = 0.001
)

// anchor is a point of the source, and the place on a simplified face that lies nearest to it.
type anchor struct {
	point  geom.Vec
	from   int32 // the source's face
	face   int32 // or none
	shares [3]float64
	draws  bool // it lies off that face
}

// refit moves the vertices so that the faces run through the middle of what they stand for. Collapses put only the vertices
// near the source, which leaves the faces between them inside every bulge.
func (c *collapser) refit(ctx context.Context) error {
	anchors, mass := c.drawAnchors()
	for range refitRounds {
		if err := ctx.Err(); err != nil {
			return err
		}
		mesh, living := c.living()
		slot := nones(len(c.faces))
		for i, f := range living {
			slot[f] = int32(i)
		}
		c.attach(anchors, c.source.index.indexOfHeirs(mesh, living), living, slot)
		anchors = slices.DeleteFunc(anchors, func(a anchor) bool { return a.face == none })
		anchorsOf := bucketed(len(living), len(anchors), func(i int) int32 { return anchors[i].face })
		drawn := drawnVertices(mesh, anchors)
		for range sweeps {
			for v, isDrawn := range drawn {
				if isDrawn && c.vertices[v].degree <= mostFaces {
					c.refitVertex(int32(v), mass, anchors, func(f int32) []int32 { return anchorsOf.of(int(slot[f])) })
				}
			}
		}
	}
	return nil
}

// drawnVertices marks the corners of the faces that some anchor lies off. The others have no reason to move.
func drawnVertices(mesh geom.Mesh, anchors []anchor) []bool {
	drawn := make([]bool, len(mesh.Vertices))
	for _, a := range anchors {
		for _, v := range mesh.Triangles[a.face] {
			drawn[v] = drawn[v] || a.draws
		}
	}
	return drawn
}

// drawAnchors spreads points over the source by weighted area, and returns how much of that each stands for.
func (c *collapser) drawAnchors() (anchors []anchor, mass float64) {
	s := c.source
	massOf := func(f int) float64 {
		if s.parts[s.partOf[f]].buried {
			return 0
		}
		mass := s.areas[f] * float64(c.faces[f].weight)
		if k := c.clusters.of(s.partOf[f]); k.live == 0 {
			return mass * (1 - k.bareness)
		}
		return mass
	}
	total := 0.0
	for f := range s.areas {
		total += massOf(f)
	}
	mass = total / min(pointsPerFace*float64(c.live), mostPoints)
	random := rand.New(rand.NewPCG(3, 3))
	owed := 0.5
	for f := range s.areas {
		for owed += massOf(f) / mass; owed >= 1; owed-- {
			anchors = append(anchors, anchor{point: s.randomLine(int32(f), random).from, from: int32(f)})
		}
	}
	return anchors, mass
}

// attach finds each anchor's face among the living ones, where slot has the place of each. A part that is left keeps its own anchors.
func (c *collapser) attach(anchors []anchor, simplified *index, living, slot []int32) {
	s := c.source
	c.clusters.joined.flatten()
	parallel.Ranges(len(anchors), raysPerWorker, func(start, end int) {
		for i := start; i < end; i++ {
			a := &anchors[i]
			own := c.clusters.of(s.partOf[a.from])
			a.face = simplified.nearEnough(slot[a.from], a.point, onFace*c.slack, pointReach*c.slack, func(f int32) bool {
				if own.live == 0 {
					return s.parts[s.partOf[living[f]]].canTakeOn(&s.parts[s.partOf[a.from]])
				}
				return c.clusters.of(s.partOf[living[f]]) == own
			})
			if a.face != none {
				t := simplified.triangle(a.face)
				nearest := geom.NearestOnTriangle(a.point, t[0], t[1], t[2])
				a.shares = t.shares(nearest)
				a.draws = geom.Distance(nearest, a.point) > onFace*c.slack
			}
		}
	})
}

// canTakeOn reports whether the anchors of a part that has gone may draw this one. Between parts of like size, such as leaves,
// they would only stretch the one that is left into the open air.
func (p *part) canTakeOn(gone *part) bool { return p.mesh == gone.mesh && p.area > 2*gone.area }

// refitVertex moves a vertex to where the anchors of its faces lie nearest to them, if that leaves the faces sound.
func (c *collapser) refitVertex(v int32, mass float64, anchors []anchor, anchorsOf func(face int32) []int32) {
	own := &c.vertices[v]
	c.gatherAlone(v)
	unitWeight := mass / (c.slack * c.slack)
	var q quadric
	for i := range c.star.wings {
		w := &c.star.wings[i]
		normal := unit(w.normal)
		for _, number := range anchorsOf(w.face) {
			a := &anchors[number]
			height := r3.Dot(normal, r3.Sub(a.point, c.position(v)))
			share := a.shares[w.corner]
			weight := unitWeight * pull(height/c.slack)
			q.addPlane(normal, weight*share*share)
			q.slope = r3.Add(q.slope, r3.Scale(-weight*share*height, normal))
		}
	}
	if q.slope == (geom.Vec{}) {
		return
	}
	q.addPoint(damping * unitWeight)
	q.add(&own.soft, planeShare)
	q.add(&own.stiff, stiffPull)
	offset := q.lowest()
	at := r3.Add(c.position(v), offset)
	if length(offset) < c.slack/100 {
		return
	}
	if _, sound := c.areasAfter(at); !sound || !c.keepsOpenings(at) || !c.keepsWitnesses(at) {
		return
	}
	c.moveWitnesses(at)
	own.soft.follow(offset)
	own.stiff.follow(offset)
	c.history.positions[v] = at
}

// pull returns the weight of a point at some height over its face, in slacks. One that is stray anyway hardly counts.
func pull(height float64) float64 {
	if math.Abs(height) <= 1 {
		return 1
	}
	return 1 / math.Abs(height*height*height)
}
