package simplify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// A person's measures, in metres.
const (
	personHeight = 1.7
	kneeHeight   = 0.55
	waistHeight  = 1.0
	neckHeight   = 1.5
	// A passage is kept open if it is at least narrowPassage wide, and less than widePassage, which can spare some.
	narrowPassage = 0.5
	widePassage   = 1.8
	// keptWidth is the most of a passage that is kept free, and mostIntrusion how far each side may reach into a narrower one.
	keptWidth     = 0.8
	mostIntrusion = 0.03
	// Jambs are tried at this spacing, from so far in front of them.
	jambSpacing  = 0.5
	jambDistance = 0.2
)

// mostJambs is the most points that are tried. A larger model gets a wider spacing.
const mostJambs = 10000

// openings is the free space in narrow passages, as balls that no face may enter. Rays would hardly miss a doorway in a large
// model, so its cost alone doesn't keep it open.
type openings struct {
	balls []ball
	tree  []bvh.Node
}

type ball struct {
	center geom.Vec
	radius float64
}

// findOpenings looks for a passage beside every upright corner, and over every stair.
func (s *source) findOpenings(roles []role) openings {
	jambs := s.jambs()
	ballsAt := make([][]ball, len(jambs))
	parallel.Ranges(len(jambs), raysPerWorker/4, func(start, end int) {
		for i := start; i < end; i++ {
			if foot, found := s.passageAt(jambs[i]); found {
				ballsAt[i] = s.ballsOver(foot)
			}
		}
	})
	for _, foot := range s.footholds(roles) {
		ballsAt = append(ballsAt, s.ballsOver(foot))
	}
	var o openings
	var boxes []geom.Box
	taken := map[geom.Vec]bool{}
	for _, balls := range ballsAt {
		for _, b := range balls {
			if cell := cellOf(b.center, jambDistance); !taken[cell] {
				taken[cell] = true
				o.balls = append(o.balls, b)
				boxes = append(boxes, geom.BoxOf(b.center).Grow(b.radius))
			}
		}
	}
	o.tree = bvh.Build(boxes)
	return o
}

// footholds returns points on the steps of stairs.
func (s *source) footholds(roles []role) (points []geom.Vec) {
	taken := map[geom.Vec]bool{}
	for face, r := range roles {
		if r != stair {
			continue
		}
		t := s.triangle(int32(face))
		if cell := cellOf(t.center(), jambSpacing); !taken[cell] {
			taken[cell] = true
			points = append(points, t.center())
		}
	}
	return points
}

// cellOf returns the cell of a grid that a point lies in.
func cellOf(p geom.Vec, spacing float64) geom.Vec {
	return geom.V(math.Round(p.X/spacing), math.Round(p.Y/spacing), math.Round(p.Z/spacing))
}

// jambs returns points in front of the upright corners of tall things.
func (s *source) jambs() (points []geom.Vec) {
	lengths := make([]float64, len(s.edges))
	total := 0.0
	for i, e := range s.edges {
		lengths[i] = s.jambLength(e)
		total += lengths[i]
	}
	spacing := max(jambSpacing, total/mostJambs)
	owed := 0.5
	for i, e := range s.edges {
		owed += lengths[i] / spacing
		count := math.Floor(owed)
		owed -= count
		for k := 0.5; k < count; k++ {
			onEdge := geom.Lerp(s.mesh.Vertices[e.ends[0]], s.mesh.Vertices[e.ends[1]], k/count)
			points = append(points, r3.Add(onEdge, r3.Scale(jambDistance, s.awayFromFaces(e))))
		}
	}
	return points
}

// jambLength returns the height of an upright edge of something tall, counted in full from a right angle on.
func (s *source) jambLength(e edge) float64 {
	along := s.edgeVector(e)
	if 2*along.Z*along.Z < r3.Norm2(along) || !s.isTall(e.faces[0]) {
		return 0
	}
	if len(e.faces) > 2 {
		return math.Abs(along.Z)
	}
	return math.Abs(along.Z) * min(math.Abs(s.bend(e))/(math.Pi/2), 1)
}

// awayFromFaces returns the level direction that leads from an edge away from its faces, however they are wound.
func (s *source) awayFromFaces(e edge) (away geom.Vec) {
	along := unit(s.edgeVector(e))
	for _, f := range e.faces {
		t := s.triangle(f)
		out := r3.Sub(s.mesh.Vertices[e.ends[0]], t.center())
		away = r3.Add(away, unit(r3.Sub(out, r3.Scale(r3.Dot(out, along), along))))
	}
	return unit(geom.V(away.X, away.Y, 0))
}

// isTall reports whether a face belongs to something that can't be stepped or seen over.
func (s *source) isTall(face int32) bool { return s.parts[s.partOf[face]].box.Size().Z >= personHeight }

// hasHeadroom reports whether a person can stand on a point.
func (s *source) hasHeadroom(foot geom.Vec) bool {
	const sole = 0.05
	ceiling, _ := s.index.cast(ray{from: r3.Add(foot, geom.V(0, 0, sole)), along: geom.V(0, 0, 1)}, personHeight-sole, nil)
	return ceiling == none
}

func (s *source) canStandOn(face int32, foot geom.Vec) bool {
	return math.Abs(s.normals[face].Z) >= walkableCosine && s.hasHeadroom(foot)
}

func (s *source) nearestOn(face int32, p geom.Vec) geom.Vec {
	t := s.triangle(face)
	return geom.NearestOnTriangle(p, t[0], t[1], t[2])
}

// passageAt returns the point of the floor in the middle of the narrow passage that a point lies in, if it does.
func (s *source) passageAt(p geom.Vec) (foot geom.Vec, found bool) {
	ground, drop := s.index.cast(ray{from: p, along: geom.V(0, 0, -1)}, personHeight, nil)
	foot = geom.V(p.X, p.Y, p.Z-drop)
	if ground == none || !s.canStandOn(ground, foot) {
		return foot, false
	}
	isWall := func(f int32) bool { return math.Abs(s.normals[f].Z) < walkableCosine && s.isTall(f) }
	waist := r3.Add(foot, geom.V(0, 0, waistHeight))
	near := s.index.nearest(waist, widePassage/2, isWall)
	if near == none {
		return foot, false
	}
	side := s.nearestOn(near, waist)
	across := unit(geom.V(waist.X-side.X, waist.Y-side.Y, 0))
	// The other side is whatever reaches into a ball that lies against this one.
	center := r3.Add(side, r3.Scale(widePassage/2, across))
	far := s.index.nearest(center, widePassage/2, func(f int32) bool {
		return isWall(f) && r3.Dot(r3.Sub(s.nearestOn(f, center), side), across) > jambDistance
	})
	if far == none {
		return foot, false
	}
	middle := geom.Lerp(side, s.nearestOn(far, side), 0.5)
	return geom.V(middle.X, middle.Y, foot.Z), true
}

// walkableCosine is that of the steepest slope that counts as a floor.
const walkableCosine = 0.8

// ballsOver returns the free space over a point of the floor, or nothing if a person doesn't fit there.
func (s *source) ballsOver(foot geom.Vec) (balls []ball) {
	for _, height := range [...]float64{kneeHeight, waistHeight, neckHeight} {
		b := ball{center: r3.Add(foot, geom.V(0, 0, height)), radius: keptWidth / 2}
		if face := s.index.nearest(b.center, b.radius, nil); face != none {
			b.radius = geom.Distance(b.center, s.nearestOn(face, b.center))
		}
		if b.radius < narrowPassage/2 {
			return nil
		}
		b.radius -= mostIntrusion
		balls = append(balls, b)
	}
	return balls
}

// keepsOpenings reports whether the star's faces stay out of all openings when its ends meet at a point.
func (c *collapser) keepsOpenings(at geom.Vec) bool {
	wings := c.star.wings
	around := geom.BoxOf(at)
	for i := range wings {
		around = around.Extend(c.position(wings[i].rim[0]))
		around = around.Extend(c.position(wings[i].rim[1]))
	}
	open := true
	walk(c.openings.tree, func(box *geom.Box) bool { return open && geom.Overlap(box, &around) }, func(item int32) {
		b := c.openings.balls[item]
		for i := 0; i < len(wings) && open; i++ {
			open = wings[i].movedTo(at).distance2(b.center) >= b.radius*b.radius
		}
	})
	return open
}
