package primitive

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
)

// FitBox returns a tight box around the points, on the axes nearest to the identity. Points that are flat to within rounding
// give a zero half extent. No points, or ones that are not finite, give a box without size.
func FitBox(points []geom.Vec) Box {
	thick := hull.Thicken(points, geom.BoxOf(points...).Diagonal())
	h, err := hull.Of(thick)
	if err != nil {
		return Box{Frame: geom.Identity()}
	}
	rounding := hull.Rounding(points)
	frame := tightestFrame(h)
	if geom.Identity() != frame && boxIn(geom.Identity(), h.Vertices).volume(0) <= boxIn(frame, h.Vertices).volume(rounding/2) {
		frame = geom.Identity()
	}
	box := boxIn(frame, points)
	if len(thick) > len(points) {
		for _, half := range []*float64{&box.Half.X, &box.Half.Y, &box.Half.Z} {
			if *half <= 3*rounding {
				*half = 0
			}
		}
	}
	return box
}

// tightestFrame tries the boxes that lie flat on one of the larger faces, and then turns the best about its own axes.
func tightestFrame(h *hull.Hull) geom.Affine {
	const (
		detail       = 500 // a hull with more vertices is coarsened to one part in so many
		facesTried   = 48
		polishRounds = 4
	)
	if len(h.Vertices) > detail {
		coarse, err := hull.Within(h.Vertices, geom.BoxOf(h.Vertices...).Diagonal()/detail)
		if err == nil {
			h = coarse
		}
	}
	best := boxIn(geom.Identity(), h.Vertices)
	try := func(axes ...geom.Vec) {
		for _, axis := range axes {
			box := boxIn(tightestAround(axis, h.Vertices), h.Vertices)
			if box.volume(0) < best.volume(0)*(1-arithmeticSlack) {
				best = box
			}
		}
	}
	principal := PrincipalAxes(h.Vertices)
	try(largestFaces(h, facesTried)...)
	try(principal.X, principal.Y, principal.Z)
	for range polishRounds {
		try(best.Frame.X, best.Frame.Y, best.Frame.Z)
	}
	return upright(best.Frame.X, best.Frame.Y, best.Frame.Z)
}

// largestFaces returns the normals of up to count faces.
func largestFaces(h *hull.Hull, count int) []geom.Vec {
	type sized struct {
		normal geom.Vec
		area   float64
	}
	faces := make([]sized, len(h.Faces))
	for i, face := range h.Faces {
		m := geom.Mesh{Vertices: h.Vertices}
		m.AddPolygon(face...)
		faces[i] = sized{normal: h.Planes[i].Normal, area: m.Area()}
	}
	slices.SortStableFunc(faces, func(a, b sized) int { return cmp.Compare(b.area, a.area) })
	normals := make([]geom.Vec, min(count, len(faces)))
	for i := range normals {
		normals[i] = faces[i].normal
	}
	return normals
}

// tightestAround returns the frame of the smallest box that has the given axis. One of its sides lies along an edge of the outline.
func tightestAround(axis geom.Vec, points []geom.Vec) geom.Affine {
	axis = r3.Unit(axis)
	u, v := geom.Perpendiculars(axis)
	frame := geom.Affine{X: u, Y: v, Z: axis, T: points[0]}
	rim := outline(frame, points)
	best := geom.V(1, 0, 0)
	least := math.Inf(1)
	for i, p := range rim {
		x := direction(p, rim[(i+1)%len(rim)])
		size := boxIn(geom.Affine{X: x, Y: geom.V(-x.Y, x.X, 0)}, rim).Half
		if area := size.X * size.Y; area < least && x.Z == 0 {
			best = x
			least = area
		}
	}
	x := frame.Direction(best)
	return geom.Affine{X: x, Y: r3.Cross(axis, x), Z: axis}
}

// outline returns the convex polygon around the points as seen along the frame's Z, in the frame's coordinates.
func outline(frame geom.Affine, points []geom.Vec) []geom.Vec {
	flat := make([]geom.Vec, len(points))
	for i, p := range points {
		flat[i] = local(frame, p)
		flat[i].Z = 0
	}
	slices.SortFunc(flat, func(a, b geom.Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	var rim []geom.Vec
	for range 2 {
		start := len(rim)
		for _, p := range flat {
			for len(rim) >= start+2 && endsInDent(rim, p) {
				rim = rim[:len(rim)-1]
			}
			rim = append(rim, p)
		}
		rim = rim[:len(rim)-1]
		slices.Reverse(flat)
	}
	return rim
}

// endsInDent reports whether a chain in the XY plane goes straight on or turns right to reach the next point.
func endsInDent(chain []geom.Vec, next geom.Vec) bool {
	before, last := chain[len(chain)-2], chain[len(chain)-1]
	return r3.Cross(r3.Sub(last, before), r3.Sub(next, last)).Z <= 0
}

// boxIn returns the box around the points that has the frame's axes.
func boxIn(frame geom.Affine, points []geom.Vec) Box {
	bounds := geom.EmptyBox()
	for _, p := range points {
		bounds = bounds.Extend(local(frame, p))
	}
	frame.T = frame.Point(bounds.Center())
	return Box{Frame: frame, Half: r3.Scale(0.5, bounds.Size())}
}

func (b Box) volume(margin float64) float64 {
	return 8 * (b.Half.X + margin) * (b.Half.Y + margin) * (b.Half.Z + margin)
}
