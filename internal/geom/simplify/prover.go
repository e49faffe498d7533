package simplify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// smallestPiece is the size, as a share of the bound, below which a piece that has no proof counts as too far.
	smallestPiece = 1.0 / 32
	// deepestCut ends the cutting of a piece that rounding keeps from shrinking.
	deepestCut = 100
)

// prover proves that every point of a triangle lies within a bound of a mesh. The distance to one face is a convex function,
// so a convex piece whose corners are all near one face is near it throughout. Any other piece is cut up.
type prover struct {
	target *index
	bound  float64
	admits filter
	likely int32   // the face that served last, or none
	used   []int32 // the faces that the last proof stood on
	// corners is the memory of all pieces that are being worked on.
	corners []geom.Vec
}

// proves reports whether all of a triangle lies within the bound of the faces that a filter admits.
func (p *prover) proves(t triangle, admits filter) bool {
	p.admits = admits
	p.used = p.used[:0]
	p.corners = append(p.corners[:0], t[:]...)
	return p.covers(p.corners, 0)
}

func (p *prover) covers(piece []geom.Vec, depth int) bool {
	if len(piece) == 0 || p.likely != none && p.admits(p.likely) && p.standsOn(piece, p.likely) {
		return true
	}
	center := geom.Vec{}
	for _, corner := range piece {
		center = r3.Add(center, r3.Scale(1/float64(len(piece)), corner))
	}
	// A face that is so near the middle is near all of the piece. A larger piece is cut up, and any face well within reach will do.
	enough := p.bound - geom.Distance(center, farthest(piece, center))
	face := p.target.nearEnough(p.likely, center, max(enough, p.bound/2), p.bound, p.admits)
	if face == none || depth > deepestCut {
		return false
	}
	p.likely = face
	if p.standsOn(piece, face) {
		return true
	}
	defer func(used int) { p.corners = p.corners[:used] }(len(p.corners))
	if walls, inside := p.wallsAround(face, center); inside {
		for _, wall := range walls {
			beyond := p.behind(piece, flipped(wall))
			if !p.covers(beyond, depth+1) {
				return false
			}
			piece = p.behind(piece, wall)
		}
		if p.standsOn(piece, face) {
			return true
		}
	}
	return p.coversHalves(piece, depth)
}

func (p *prover) coversHalves(piece []geom.Vec, depth int) bool {
	from := farthest(piece, piece[0])
	to := farthest(piece, from)
	if geom.Distance(from, to) < smallestPiece*p.bound {
		return false
	}
	normal := unit(r3.Sub(to, from))
	middle := geom.Plane{Normal: normal, Offset: -r3.Dot(normal, geom.Lerp(from, to, 0.5))}
	return p.covers(p.behind(piece, middle), depth+1) && p.covers(p.behind(piece, flipped(middle)), depth+1)
}

func farthest(points []geom.Vec, from geom.Vec) geom.Vec {
	found := from
	for _, point := range points {
		if r3.Norm2(r3.Sub(point, from)) > r3.Norm2(r3.Sub(found, from)) {
			found = point
		}
	}
	return found
}

func flipped(plane geom.Plane) geom.Plane {
	return geom.Plane{Normal: r3.Scale(-1, plane.Normal), Offset: -plane.Offset}
}

// standsOn reports whether all of a piece is near one face, and then notes that face as used.
func (p *prover) standsOn(piece []geom.Vec, face int32) bool {
	for _, corner := range piece {
		if p.target.distance2(face, corner) > p.bound*p.bound {
			return false
		}
	}
	if len(p.used) == 0 || p.used[len(p.used)-1] != face {
		p.used = append(p.used, face)
	}
	return true
}

// wallsAround returns planes that stand on a face a little outside its sides, and whether they hold a point.
func (p *prover) wallsAround(face int32, point geom.Vec) (walls [3]geom.Plane, inside bool) {
	t := p.target.triangle(face)
	normal := unit(t.normal())
	margin := (p.bound - math.Sqrt(t.distance2(point))) / 4
	inside = normal != geom.Vec{}
	for k, from := range t {
		outward := unit(r3.Cross(r3.Sub(t[(k+1)%3], from), normal))
		walls[k] = geom.Plane{Normal: outward, Offset: -r3.Dot(outward, from) - margin}
		inside = inside && walls[k].Distance(point) < 0
	}
	return walls, inside
}

// behind returns the part of a convex piece that lies behind a plane.
func (p *prover) behind(piece []geom.Vec, plane geom.Plane) []geom.Vec {
	start := len(p.corners)
	for k, from := range piece {
		to := piece[(k+1)%len(piece)]
		here := plane.Distance(from)
		there := plane.Distance(to)
		if here <= 0 {
			p.corners = append(p.corners, from)
		}
		if here*there < 0 {
			p.corners = append(p.corners, geom.Lerp(from, to, here/(here-there)))
		}
	}
	return p.corners[start:]
}
