package simplify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// role says how firmly a face is held in its plane.
type role uint8

const (
	ordinary  role = iota
	wallPiece      // part of something plumb and flat that is small for its model, but leaves a hole in a wall
	panel          // part of a wall, a ceiling or a ramp that is large and flat
	tread          // part of something level that a foot fits on
	floor          // part of such a thing that is large enough to walk about on
	mainWall       // part of a panel that is among the model's largest
	stair          // part of a tread that has one step below it and another above
	mainFloor      // part of a floor that is among the model's largest
)

const (
	// flatCosine is that of the angle, half a degree, within which two faces count as lying in one plane.
	flatCosine = 0.99996
	// plumbCosine is that of the angle between a wall's normal and the vertical, to within two degrees.
	plumbCosine = 0.035
	// softBend is the angle below which an edge may be part of a curve, in radians.
	softBend = math.Pi / 6
	// A facet of a curve has such edges along facetShare of its border, to regions that are at most likeSize times smaller.
	facetShare = 0.25
	likeSize   = 8
	// A tread has at least this area, in square metres, and this depth, in metres.
	treadArea  = 0.12
	treadDepth = 0.15
	// A step of a stair rises by so much, in metres.
	lowestRise  = 0.06
	highestRise = 0.32
	// mainArea is the least area of a main floor or wall, in square metres.
	mainArea = 2.0
	// A panel has at least this area, in square metres, and that of a square of so many times the slack.
	panelArea   = 0.5
	panelSlacks = 8
)

// region is a set of neighbouring faces in one plane.
type region struct {
	first      int32 // a face
	role       role
	box        geom.Box // of one that is level
	area       float64
	border     float64
	softBorder float64 // where it bends gently into a region of like size, as the facets of a curve do
}

// roles finds the floors, the steps and the walls. A main one has at least a given share of the model's area.
func (s *source) roles(slack, mainShare float64) []role {
	regionOf, regions := s.flatRegions()
	s.measureBorders(regionOf, regions)
	roles := make([]role, len(regionOf))
	for number := range regions {
		regions[number].role = s.roleOf(&regions[number], slack, mainShare)
	}
	for face, number := range regionOf {
		if r := &regions[number]; r.role.isLevel() {
			r.box = r.box.Union(geom.BoxOf(s.mesh.Corners(face)))
		}
	}
	s.findStairs(regions)
	for face, number := range regionOf {
		roles[face] = regions[number].role
	}
	return roles
}

func (s *source) measureBorders(regionOf []int32, regions []region) {
	for _, e := range s.edges {
		own := regionOf[e.faces[0]]
		if len(e.faces) == 2 && own == regionOf[e.faces[1]] {
			continue
		}
		size := length(s.edgeVector(e))
		soft := len(e.faces) == 2 && math.Abs(s.bend(e)) < softBend
		for k, face := range e.faces {
			r := &regions[regionOf[face]]
			if len(e.faces) > 2 && countIn(e.faces, regionOf, regionOf[face]) > 1 {
				continue
			}
			r.border += size
			if soft && likeSize*regions[regionOf[e.faces[1-k]]].area > r.area {
				r.softBorder += size
			}
		}
	}
}

func (r role) isLevel() bool { return r == tread || r == floor || r >= stair }

// findStairs promotes the treads that lead from one level to another.
func (s *source) findStairs(regions []region) {
	var levels []*region
	var boxes []geom.Box
	for number := range regions {
		if r := &regions[number]; r.role.isLevel() {
			levels = append(levels, r)
			boxes = append(boxes, r.box)
		}
	}
	tree := bvh.Build(boxes)
	for _, r := range levels {
		if r.role != tread && r.role != floor {
			continue
		}
		reach := r.box.Grow(lowestRise)
		reach.Min.Z -= highestRise - lowestRise
		reach.Max.Z += highestRise - lowestRise
		var below, above bool
		walk(tree, func(box *geom.Box) bool { return geom.Overlap(box, &reach) }, func(item int32) {
			other := levels[item]
			rise := other.box.Min.Z - r.box.Min.Z
			below = below || rise <= -lowestRise
			// The last tread may lie flush with the floor that it leads to.
			above = above || rise >= lowestRise || rise > -lowestRise && other.area >= mainArea && other != r
		})
		// Shelves lie over each other, and so have no headroom.
		if t := s.triangle(r.first); below && above && (s.hasHeadroom(r.box.Center()) || s.hasHeadroom(t.center())) {
			r.role = stair
		}
	}
}

// mostSharing bounds the work at an edge that very many faces share.
const mostSharing = 8

func countIn(faces, regionOf []int32, number int32) (count int) {
	for _, face := range faces[:min(len(faces), mostSharing)] {
		if regionOf[face] == number {
			count++
		}
	}
	return count
}

func (s *source) roleOf(r *region, slack, mainShare float64) role {
	level := s.normals[r.first].Z >= flatCosine
	isFacet := r.softBorder > facetShare*r.border
	isBroad := 2*r.area >= treadDepth*r.border
	isLarge := r.area >= max(mainArea, mainShare*s.area)
	switch {
	case level && isLarge:
		return mainFloor
	case isFacet:
		return ordinary
	case level && r.area >= treadArea && isBroad:
		if r.area >= mainArea {
			return floor
		}
		return tread
	case r.area < max(panelArea, panelSlacks*slack*panelSlacks*slack) || r.area < slack*r.border:
		if s.isPlumb(r.first) && r.area >= panelArea && isBroad {
			return wallPiece
		}
		return ordinary
	case isLarge:
		return mainWall
	}
	return panel
}

func (s *source) isPlumb(face int32) bool { return math.Abs(s.normals[face].Z) < plumbCosine }

// flatRegions grows regions across edges. Each keeps to the plane of its first face, so that a gentle curve is no one region.
func (s *source) flatRegions() (regionOf []int32, regions []region) {
	joined := newSets(len(s.normals))
	for _, e := range s.edges {
		faces := e.faces[:min(len(e.faces), mostSharing)]
		for k, face := range faces {
			for _, other := range faces[:k] {
				if r3.Dot(s.normals[joined.find(face)], s.normals[joined.find(other)]) >= flatCosine {
					joined.join(face, other)
				}
			}
		}
	}
	regionOf, count := joined.numbered()
	regions = make([]region, count)
	for face, number := range regionOf {
		r := &regions[number]
		if r.area == 0 {
			r.first = int32(face)
			r.box = geom.EmptyBox()
		}
		r.area += s.areas[face]
	}
	return regionOf, regions
}
