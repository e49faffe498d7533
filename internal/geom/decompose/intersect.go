package decompose

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
)

// sharedVolume returns the volume that lies in both of two shells.
func sharedVolume(a, b shell) float64 {
	// Faces that lie in one plane would count twice or not at all, so one shell is made a trifle smaller.
	const shrunk = 1 - 1e-4
	both := geom.Box{Min: geom.Max(a.bounds.Min, b.bounds.Min), Max: geom.Min(a.bounds.Max, b.bounds.Max)}
	if both.Empty() {
		return 0
	}
	center := mass.OfMesh(b.Mesh).Center
	b.Vertices = slices.Clone(b.Vertices)
	for i, v := range b.Vertices {
		b.Vertices[i] = geom.Lerp(center, v, shrunk)
	}
	volume := conesWithin(a, b, both.Center()) + conesWithin(b, a, both.Center())
	if !(volume > 0) {
		return 0
	}
	return min(volume, a.Volume(), b.Volume())
}

// conesWithin returns the signed volume of the cones from an apex to what one shell's faces have inside another.
func conesWithin(s, other shell, apex geom.Vec) (volume float64) {
	planes := other.planes()
	var polygon, spare []geom.Vec
	for i := range s.Triangles {
		a, b, c := s.Corners(i)
		box := geom.BoxOf(a, b, c)
		if !geom.Overlap(&box, &other.bounds) {
			continue
		}
		polygon = append(polygon[:0], a, b, c)
		for k := 0; k < len(planes) && len(polygon) > 0; k++ {
			polygon, spare = appendBehind(spare[:0], polygon, planes[k]), polygon
		}
		for k := 2; k < len(polygon); k++ {
			volume += r3.Dot(r3.Sub(polygon[0], apex), r3.Cross(r3.Sub(polygon[k-1], apex), r3.Sub(polygon[k], apex))) / 6
		}
	}
	return volume
}

// appendBehind adds the corners of what a convex polygon has behind a plane.
func appendBehind(kept, polygon []geom.Vec, plane geom.Plane) []geom.Vec {
	last := polygon[len(polygon)-1]
	lastHeight := plane.Distance(last)
	for _, p := range polygon {
		height := plane.Distance(p)
		if height < 0 != (lastHeight < 0) {
			kept = append(kept, geom.Lerp(last, p, lastHeight/(lastHeight-height)))
		}
		if height < 0 {
			kept = append(kept, p)
		}
		last = p
		lastHeight = height
	}
	return kept
}
