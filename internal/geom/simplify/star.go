package simplify

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// Leaving the plane of a floor or a wall weighs so much more in the choice of a place, and in its cost.
	stiffPull = 1000
	stiffCost = 10
	// tiltShare is how much of the change in area that an error suggests goes into a first estimate, which should be low.
	tiltShare = 0.2
	// lastingShare is the part of an error's cost that goes on growing after every ray is stray.
	lastingShare = 0.05
	// middlePull draws a vertex to the middle of its edge where no plane says where it belongs.
	middlePull = 1e-4
	// lengthCost makes the shorter edge go first where all are free.
	lengthCost = 2.5e-10
	// leastWidth is that of a new face, in metres: a file stores vertices to about a millimetre.
	leastWidth = 0.002
	// A step may take so many square metres from a stair, and under a bound from a wall or a floor.
	spareStairArea = 0.004
	spareWallArea  = 0.02
	// planeTolerance is how far a vertex may lie off a firm face's plane, in metres.
	planeTolerance = 0.0005
)

// ends is what the two ends of an edge know together. Its quadrics start from the first end.
type ends struct {
	a, b        int32
	origin      geom.Vec
	soft, stiff quadric
	mass        float64
	paid        float64 // the cost of the errors that the ends have already
	toB         geom.Vec
	isStiff     bool
}

// star is the faces around an edge.
type star struct {
	ends
	dying   []int32 // on both ends
	wings   []wing  // on one end
	before  areas
	creases []crease
	places  []place
}

// wing is a face of which a collapse moves one corner.
type wing struct {
	face   int32
	corner int
	rim    [2]int32 // the other corners, in the face's order
	normal geom.Vec // twice the area long
	twin   int32    // the face of another wing with the same rim, which takes its place; or none
	paired bool     // it is either of those
}

func (w *wing) vanishes() bool { return w.twin != none }

// areas sums some faces' areas.
type areas struct{ plain, weighted, firm, stairs float64 }

func (a *areas) add(f *face, area float64, firm role) {
	area *= float64(f.layers)
	a.plain += area
	a.weighted += area * float64(f.weight)
	if f.role >= firm {
		a.firm += area
	}
	if f.role == stair {
		a.stairs += area
	}
}

// place is where the ends of an edge could meet, and the cost for each face that this saves.
type place struct {
	at   geom.Vec
	cost float64
}

// saturated turns a sum of squared errors into stray area. A ray that meets a face at the angle θ is stray when the error
// is more than cos θ slacks, which is so for the square of the error in slacks of all rays, and never for more than all.
func saturated(squares, mass float64) float64 {
	if !(squares > 0) {
		return 0
	}
	return (1-lastingShare)*squares*mass/(squares+mass) + lastingShare*squares
}

func (c *collapser) join(e *ends, a, b int32) {
	first := &c.vertices[a]
	second := &c.vertices[b]
	e.a = a
	e.b = b
	e.origin = c.position(a)
	e.toB = r3.Sub(c.position(b), e.origin)
	back := r3.Scale(-1, e.toB)
	e.soft = second.soft
	e.soft.follow(back)
	e.soft.add(&first.soft, 1)
	e.stiff = second.stiff
	e.isStiff = first.stiff.trace()+second.stiff.trace() > 0
	if e.isStiff {
		e.stiff.follow(back)
		e.stiff.add(&first.stiff, 1)
	}
	e.mass = first.mass + second.mass
	e.paid = first.paid + second.paid
}

// best returns the point that lies nearest to all planes.
func (e *ends) best() geom.Vec {
	q := e.soft
	pull := middlePull * q.trace()
	q.addPoint(pull)
	q.slope = r3.Sub(q.slope, r3.Scale(pull/2, e.toB))
	if e.isStiff {
		q.add(&e.stiff, stiffPull)
	}
	return r3.Add(e.origin, q.lowest())
}

func (e *ends) cost(at geom.Vec) float64 {
	offset := r3.Sub(at, e.origin)
	cost := saturated(e.soft.at(offset), e.mass) - e.paid
	if e.isStiff {
		cost += stiffCost * e.stiff.at(offset)
	}
	return max(cost, 0) + lengthCost*r3.Norm2(e.toB)
}

// estimate returns a collapse's cost for each of the two faces that it usually saves, without a look at the faces.
func (c *collapser) estimate(a, b int32) float64 {
	var e ends
	c.join(&e, a, b)
	at := e.best()
	cost := e.cost(at)
	if e.isStiff {
		cost = min(cost, e.cost(c.position(a)), e.cost(c.position(b)))
	}
	// An error of d over an edge of length l changes the area around it by about d²/l² of that area.
	const shortest = 0.03
	slacks2 := max(r3.Norm2(e.toB)/(c.slack*c.slack), shortest*shortest)
	return cost * (1 + tiltShare/slacks2) / 2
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
		t := c.triangle(f)
		normal := t.normal()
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
			s.wings = append(s.wings, wing{face: f, corner: corner, rim: rim, normal: normal, twin: none})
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

// anyFace returns one of the star's faces.
func (s *star) anyFace() int32 {
	if len(s.dying) > 0 {
		return s.dying[0]
	}
	return s.wings[0].face
}

func (c *collapser) moved(w *wing, at geom.Vec) triangle {
	return triangle{at, c.position(w.rim[0]), c.position(w.rim[1])}
}

// places returns where the star's ends may meet, the cheapest first. It looks no further than one that costs next to nothing.
func (c *collapser) places(negligible float64) []place {
	s := &c.star
	s.places = s.places[:0]
	saved := s.saved()
	if saved >= c.liveOfMesh[c.source.labels[s.anyFace()].mesh] {
		return nil
	}
	bareness := c.clusters.of(c.source.partOf[s.anyFace()]).bareness
	perFace := 1 / float64(max(saved, 1))
	var candidates [3]place
	for i, at := range [...]geom.Vec{c.position(s.a), c.position(s.b), s.best()} {
		candidates[i] = place{at: at, cost: perFace * s.cost(at)}
	}
	slices.SortStableFunc(candidates[:], byCost)
	for _, p := range candidates {
		// Planes that are almost parallel meet far away.
		if r3.Norm2(r3.Sub(p.at, s.origin)) > farthestPlace*farthestPlace*r3.Norm2(s.toB) {
			continue
		}
		after, sound := c.areasAfter(p.at)
		if !sound {
			continue
		}
		// Area that is gained or lost moves an outline, and makes every ray through it stray that nothing else stops.
		p.cost += perFace * bareness * max(c.areaChange(after), c.sweptArea(p.at))
		s.places = append(s.places, p)
		if p.cost <= negligible {
			break
		}
	}
	slices.SortStableFunc(s.places, byCost)
	return s.places
}

// farthestPlace is how many times its length from an edge's first end the two may meet.
const farthestPlace = 2.5

func byCost(x, y place) int { return cmp.Compare(x.cost, y.cost) }

// areaChange returns the weighted area that the star gains or loses. Faces of different weights that only slide over each
// other change none.
func (c *collapser) areaChange(after areas) float64 {
	s := &c.star
	area := c.vertices[s.a].area + c.vertices[s.b].area
	if area == 0 {
		return 0
	}
	return min(math.Abs(after.weighted-s.before.weighted), math.Abs(after.plain-s.before.plain)*s.mass/area)
}

// areasAfter returns the star's areas after a collapse, and whether its faces are sound: none turned over, made a sliver or
// lifted out of a firm plane. Twins count twice, since the face that stays stops the rays of both.
func (c *collapser) areasAfter(at geom.Vec) (after areas, sound bool) {
	s := &c.star
	for i := range s.wings {
		w := &s.wings[i]
		f := &c.faces[w.face]
		t := c.moved(w, at)
		normal := t.normal()
		size := length(normal)
		after.add(f, size/2, c.firm)
		if w.vanishes() || at == c.position(int32(f.corners[w.corner])) {
			continue
		}
		if !c.stillSound(w, &t, normal, size) {
			return after, false
		}
	}
	return after, s.before.firm-after.firm <= c.spareArea() && s.before.stairs-after.stairs <= spareStairArea
}

// spareArea returns how much of the star's firm faces a step may take away.
func (c *collapser) spareArea() float64 {
	spare := max(c.star.before.firm/8, c.slack*c.slack/4)
	if c.firm == panel {
		// No cost ends this work, so only this keeps it from opening cracks as wide as the bound.
		return min(spare, max(spareWallArea, c.slack*c.slack/16))
	}
	return spare
}

func (c *collapser) stillSound(w *wing, t *triangle, normal geom.Vec, size float64) bool {
	thinnest := min(leastWidth, c.slack/20)
	isSliver := size*size <= thinnest*thinnest*t.longestSide2()
	turnsOver := !w.paired && r3.Dot(normal, w.normal) <= 0
	if isSliver || turnsOver {
		old := c.triangle(w.face)
		wasSliver := old.width() < thinnest
		if !wasSliver || isSliver && t.width() < old.width()/2 || turnsOver && old.width() > thinnest/100 {
			return false
		}
	}
	f := &c.faces[w.face]
	if f.role < c.firm || f.role == mainWall && c.firm == mainWall {
		return true
	}
	s := c.source
	onPlane := s.mesh.Vertices[s.mesh.Triangles[w.face][0]]
	drift := 1e-5 * geom.Distance(t[0], onPlane)
	height := r3.Dot(s.normals[w.face], r3.Sub(t[0], c.position(int32(f.corners[w.corner]))))
	return math.Abs(height) <= planeTolerance+drift
}
