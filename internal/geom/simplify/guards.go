package simplify

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// How far the collision may draw back from a guard, in metres.
const (
	stairReach   = 0.01
	floorReach   = 0.05
	barrierReach = 0.12
	wallReach    = 0.1
)

// floorSlacks is the least reach at a floor, so that in a large model its outline can follow a wall that has moved.
const floorSlacks = 0.4

const (
	// A barrier is upright, belongs to something tall or at least barrierLength metres long, and lies so high over a floor.
	uprightCosine  = 0.4
	barrierLength  = 1.5
	lowestBarrier  = 0.7
	highestBarrier = 1.2
	// barrierSpacing is that of its guards, in metres. It grows where mostBarrierCells squares of it can't cover all upright faces.
	barrierSpacing   = 0.25
	mostBarrierCells = 25000
	// middleSpacing is that of the guards within floors and walls, in metres.
	middleSpacing = 0.6
	// standOff is how far in front of a barrier the floor is looked for, in metres.
	standOff = 0.25
)

// guards returns witnesses for what people walk on and are stopped by. Rays would hardly miss a stair or a handrail in a
// large model, so its cost alone doesn't keep it.
func (s *source) guards(roles []role) witnesses {
	w := witnesses{first: nones(len(s.labels))}
	s.guardOutlines(&w, roles)
	s.guardMiddles(&w, roles)
	spots := s.uprightSpots()
	isBarrier := make([]bool, len(spots))
	parallel.Ranges(len(spots), raysPerWorker, func(start, end int) {
		for i := start; i < end; i++ {
			isBarrier[i] = s.stopsAPerson(spots[i])
		}
	})
	for i, spot := range spots {
		if isBarrier[i] {
			w.add(s.guard(spot, barrierReach), spot.face)
		}
	}
	return w
}

// guard returns a witness at a spot. An upright face opens no hole by moving along its normal, so that way it has a slack.
func (s *source) guard(at spot, reach float64) witness {
	w := witness{point: at.point, reach: reach}
	normal := s.normals[at.face]
	if math.Abs(normal.Z) < uprightCosine && s.slack() > reach {
		w.give = r3.Scale(math.Sqrt(1-reach/s.slack()), normal)
	}
	return w
}

// guardOutlines adds the vertices on the outlines of stairs, floors and walls.
func (s *source) guardOutlines(w *witnesses, roles []role) {
	guardedAt := slices.Repeat([]float64{math.Inf(1)}, len(s.mesh.Vertices))
	for _, e := range s.edges {
		if len(e.faces) == 2 && r3.Dot(s.normals[e.faces[0]], s.normals[e.faces[1]]) >= flatCosine {
			continue
		}
		for _, face := range e.faces {
			reach := s.reachOf(face, roles[face])
			for _, v := range e.ends {
				if reach < guardedAt[v] {
					guardedAt[v] = reach
					w.add(s.guard(spot{point: s.mesh.Vertices[v], face: face}, reach), face)
				}
			}
		}
	}
}

// guardMiddles adds points within them. A pane's outline lies near its frame, which must not stand in for it.
func (s *source) guardMiddles(w *witnesses, roles []role) {
	taken := map[geom.Vec]bool{}
	for face := range int32(len(roles)) {
		reach := s.reachOf(face, roles[face])
		if math.IsInf(reach, 1) {
			continue
		}
		t := s.triangle(face)
		if cell := cellOf(t.center(), middleSpacing); !taken[cell] {
			taken[cell] = true
			w.add(s.guard(spot{point: t.center(), face: face}, reach), face)
		}
	}
}

// reachOf returns the reach of the guards at a face's corners, or infinity if it needs none.
func (s *source) reachOf(face int32, r role) float64 {
	switch {
	case r == ordinary || s.parts[s.partOf[face]].buried:
		return math.Inf(1)
	case r == stair:
		return stairReach
	case r == floor || r == mainFloor:
		return max(floorReach, floorSlacks*s.slack())
	case s.isPlumb(face):
		return wallReach
	}
	return math.Inf(1)
}

// spot is a point on a face.
type spot struct {
	point geom.Vec
	face  int32
}

// uprightSpots spreads points over the upright faces of long or tall things, at most one to a cell of a grid.
func (s *source) uprightSpots() (spots []spot) {
	var upright []int32
	area := 0.0
	for face, normal := range s.normals {
		p := &s.parts[s.partOf[face]]
		size := p.box.Size()
		isLong := size.X*size.X+size.Y*size.Y >= barrierLength*barrierLength
		if math.Abs(normal.Z) < uprightCosine && !p.buried && (isLong || s.isTall(int32(face))) {
			upright = append(upright, int32(face))
			area += s.areas[face]
		}
	}
	spacing := max(barrierSpacing, math.Sqrt(area/mostBarrierCells))
	random := rand.New(rand.NewPCG(4, 4))
	taken := map[geom.Vec]bool{}
	for _, face := range upright {
		t := s.triangle(face)
		// A rail has hardly any area, so length counts too.
		count := s.areas[face]/(spacing*spacing) + min(math.Sqrt(t.longestSide2())/spacing, mostSpotsAlong)
		for range 1 + int(count) {
			point := t.randomPoint(random)
			if cell := cellOf(point, spacing); !taken[cell] {
				taken[cell] = true
				spots = append(spots, spot{point: point, face: face})
			}
		}
	}
	return spots
}

// mostSpotsAlong bounds the work for a very long face.
const mostSpotsAlong = 32

// stopsAPerson reports whether someone can stand on either side of a spot, and has it at about the waist.
func (s *source) stopsAPerson(at spot) bool {
	for _, side := range [...]float64{standOff, -standOff} {
		down := ray{from: r3.Add(at.point, r3.Scale(side, s.normals[at.face])), along: geom.V(0, 0, -1)}
		ground, drop := s.index.cast(down, highestBarrier, nil)
		if ground != none && drop >= lowestBarrier && s.canStandOn(ground, down.at(drop)) {
			return true
		}
	}
	return false
}
