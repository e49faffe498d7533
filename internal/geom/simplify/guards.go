package simplify

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// How far the collision may draw back from a guard, in metres.
const (
	stairReach   = 0.01
	floorReach   = 0.05
	barrierReach = 0.12
)

const (
	// A barrier is upright, belongs to something tall or at least barrierLength metres long, and lies so high over a floor.
	uprightCosine  = 0.4
	barrierLength  = 1.5
	lowestBarrier  = 0.7
	highestBarrier = 1.2
	// barrierSpacing is that of its guards, in metres. It grows where mostBarrierCells squares of it can't cover all upright faces.
	barrierSpacing   = 0.25
	mostBarrierCells = 25000
	// standOff is how far in front of a barrier the floor is looked for, in metres.
	standOff = 0.25
)

// guards returns witnesses for what people walk on and are stopped by. Rays would hardly miss a stair or a handrail in a
// large model, so its cost alone doesn't keep it.
func (s *source) guards(roles []role) *witnesses {
	w := &witnesses{first: nones(len(s.labels))}
	s.guardFloors(w, roles)
	spots := s.uprightSpots()
	isBarrier := make([]bool, len(spots))
	parallel.Ranges(len(spots), raysPerWorker, func(start, end int) {
		for i := start; i < end; i++ {
			isBarrier[i] = s.stopsAPerson(spots[i])
		}
	})
	for i, spot := range spots {
		if isBarrier[i] {
			w.add(spot.point, barrierReach, spot.face)
		}
	}
	return w
}

// guardFloors adds the vertices of stairs and floors.
func (s *source) guardFloors(w *witnesses, roles []role) {
	reaches := map[role]float64{stair: stairReach, floor: floorReach, mainFloor: floorReach}
	listed := make([]bool, len(s.mesh.Vertices))
	for face, corners := range s.mesh.Triangles {
		if !roles[face].isLevel() || reaches[roles[face]] == 0 || s.parts[s.partOf[face]].buried {
			continue
		}
		for _, v := range corners {
			if !listed[v] {
				listed[v] = true
				w.add(s.mesh.Vertices[v], reaches[roles[face]], int32(face))
			}
		}
	}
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
		t := s.index.triangle(face)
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
