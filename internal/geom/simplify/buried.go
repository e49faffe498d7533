package simplify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

const (
	// roomSize is the least height, width and depth of a closed shell that may be a room, in metres.
	roomSize = 2.0
	// standingGap is how far above a room's lowest point its furniture may begin, in metres.
	standingGap = 0.1
	// groundArea is the area from which something flat inside a shell is ground, and the shell a sky, in square metres.
	groundArea = 25.0
	// mostShells bounds the work for a part whose box lies in the boxes of many closed ones.
	mostShells = 8
)

// markBuried finds the parts that nothing can touch, since they lie wholly inside a closed solid of their own mesh.
func (s *source) markBuried() {
	var solids []int32
	var boxes []geom.Box
	for number, p := range s.parts {
		if !p.open && s.volume(&p) > 0 {
			solids = append(solids, int32(number))
			boxes = append(boxes, p.box)
		}
	}
	tree := bvh.Build(boxes)
	shellsOf := make([][]int32, len(s.parts))
	parallel.Ranges(len(s.parts), partsPerWorker, func(start, end int) {
		for number := start; number < end; number++ {
			p := &s.parts[number]
			tried := 0
			holds := func(box *geom.Box) bool { return tried < mostShells && box.Overhang(p.box) <= 0 }
			walk(tree, holds, func(item int32) {
				solid := solids[item]
				if int(solid) == number || s.parts[solid].mesh != p.mesh {
					return
				}
				tried++
				if s.encloses(solid, p) {
					shellsOf[number] = append(shellsOf[number], solid)
				}
			})
		}
	})
	isRoom := make([]bool, len(s.parts))
	for number, shells := range shellsOf {
		for _, shell := range shells {
			isRoom[shell] = isRoom[shell] || s.furnishes(&s.parts[number], &s.parts[shell])
		}
	}
	for number, shells := range shellsOf {
		for _, shell := range shells {
			s.parts[number].buried = s.parts[number].buried || !isRoom[shell]
		}
	}
}

func (s *source) volume(p *part) (volume float64) {
	for _, face := range p.faces {
		corner := s.triangle(face)[0]
		volume += s.areas[face] * r3.Dot(s.normals[face], r3.Sub(corner, p.box.Min)) / 3
	}
	return volume
}

// furnishes reports whether a part shows the shell around it to be a room or a sky, rather than a solid.
func (s *source) furnishes(p, shell *part) bool {
	space := shell.box.Size()
	if min(space.X, space.Y, space.Z) < roomSize {
		return false
	}
	size := p.box.Size()
	stands := p.box.Min.Z-shell.box.Min.Z <= standingGap
	isGround := size.X*size.Y >= groundArea && size.Z < min(size.X, size.Y)/2
	isHollow := !p.open && s.volume(p) < 0 && min(size.X, size.Y, size.Z) >= roomSize
	return stands || isGround || isHollow
}

// encloses reports whether a part lies inside a closed one, and doesn't touch it.
func (s *source) encloses(solid int32, p *part) bool {
	ofSolid := func(face int32) bool { return s.partOf[face] == solid }
	// A slanted ray is unlikely to run along a face or through an edge.
	out := ray{from: s.triangle(p.faces[0])[0], along: unit(geom.V(0.31, 0.57, 0.76))}
	exit, _ := s.index.cast(out, s.parts[solid].box.Diagonal(), ofSolid)
	if exit == none || r3.Dot(s.normals[exit], out.along) <= 0 {
		return false
	}
	touches := false
	near := func(box *geom.Box) bool { return !touches && geom.Overlap(box, &p.box) }
	var walls []int32
	walk(s.index.nodes, near, func(face int32) {
		if ofSolid(face) {
			walls = append(walls, face)
		}
	})
	for _, wall := range walls {
		corners := s.triangle(wall)
		around := geom.BoxOf(corners[:]...)
		near := func(box *geom.Box) bool { return !touches && geom.Overlap(box, &p.box) && geom.Overlap(box, &around) }
		walk(s.index.nodes, near, func(face int32) {
			if &s.parts[s.partOf[face]] == p {
				other := s.triangle(face)
				touches = pierces(&corners, &other) || pierces(&other, &corners)
			}
		})
	}
	return !touches
}

// pierces reports whether a side of one triangle meets another.
func pierces(t, other *triangle) bool {
	for k, from := range t {
		side := r3.Sub(t[(k+1)%3], from)
		if hit := other.hit(ray{from: from, along: unit(side)}); !math.IsInf(hit, 1) && hit <= length(side) {
			return true
		}
	}
	return false
}

// touchable returns the source without its buried parts.
func (s *source) touchable() geom.Mesh {
	if !slices.ContainsFunc(s.parts, func(p part) bool { return p.buried }) {
		return s.mesh
	}
	var kept soup
	kept.mesh.Vertices = s.mesh.Vertices
	for face, corners := range s.mesh.Triangles {
		if !s.parts[s.partOf[face]].buried {
			kept.mesh.Triangles = append(kept.mesh.Triangles, corners)
			kept.labels = append(kept.labels, label{})
		}
	}
	return kept.split(make([]Mesh, 1))[0].Geometry
}
