package simplify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// A sliver is narrower than sliverWidth metres and than sliverSlacks, and sliverLength times as long. A file stores
	// vertices to about a millimetre, which could turn it over.
	sliverWidth  = 0.002
	sliverSlacks = 0.05
	sliverLength = 30
	// hairShare is the part of that width below which a face has no side to be turned over from.
	hairShare = 0.01
	// A step may take so many square metres from a stair, and under a bound from a wall or a floor.
	spareStairArea = 0.004
	spareWallArea  = 0.02
	// planeTolerance is how far a vertex may lie off a firm face's plane, in metres.
	planeTolerance = 0.0005
	// normalError is by how much rounding may have tilted a face's normal, in radians.
	normalError = 1e-5
)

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

// areasAfter returns the star's areas after a collapse, and whether its faces are sound: none turned over, made a sliver or
// lifted out of a firm plane. Twins count twice, since the face that stays stops the rays of both.
func (c *collapser) areasAfter(at geom.Vec) (after areas, sound bool) {
	s := &c.star
	for i := range s.wings {
		w := &s.wings[i]
		f := &c.faces[w.face]
		t := w.movedTo(at)
		normal := t.normal()
		size := length(normal)
		after.add(f, size/2, c.firm)
		if w.vanishes() || at == c.position(int32(f.corners[w.corner])) {
			continue
		}
		if !c.keepsForm(w, t, normal) || !c.keepsPlane(w, at) {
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

// keepsForm reports whether a moved wing neither turns over nor becomes a sliver. One that is a sliver already has more
// freedom, or nothing could remove it.
func (c *collapser) keepsForm(w *wing, moved *triangle, normal geom.Vec) bool {
	thinnest := min(sliverWidth, sliverSlacks*c.slack)
	side2 := moved.longestSide2()
	isSliver := r3.Norm2(normal) <= side2*min(thinnest*thinnest, side2/(sliverLength*sliverLength))
	turnsOver := !w.paired && r3.Dot(normal, w.normal) <= 0
	if !isSliver && !turnsOver {
		return true
	}
	old := c.triangle(w.face)
	width := old.width()
	getsThinner := isSliver && moved.width() < width/2
	return width < thinnest && !getsThinner && (!turnsOver || width <= hairShare*thinnest)
}

// keepsPlane reports whether a wing that must stay in its plane does so with its corner at a point.
func (c *collapser) keepsPlane(w *wing, at geom.Vec) bool {
	f := &c.faces[w.face]
	// Under a budget, a main wall must keep its area but may lean.
	mayLean := f.role < min(c.firm, floor) || f.role == mainWall && c.firm == mainWall
	if mayLean {
		return true
	}
	s := c.source
	onPlane := s.mesh.Vertices[s.mesh.Triangles[w.face][0]]
	drift := normalError * geom.Distance(at, onPlane)
	height := r3.Dot(s.normals[w.face], r3.Sub(at, c.position(int32(f.corners[w.corner]))))
	return math.Abs(height) <= planeTolerance+drift
}
