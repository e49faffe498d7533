package mass

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
)

// mostFromSharpEdges is how much more than the bevelled solid the sharp one may hold. Havok's stored volumes stay within it.
const mostFromSharpEdges = 1.02

// OfHull returns the properties of the hull grown by radius. A radius that is not a positive number adds nothing.
// Havok's files store those of the solid with sharp edges, while its engine bevels them. Mostly the two agree.
// The edges of a thin hull would grow far out, so it is bevelled.
func OfHull(h *hull.Hull, radius float64) Properties {
	bare := OfMesh(h.Mesh())
	if !(radius > 0) {
		return bare
	}
	bevelled, err := withBevelledEdges(h, radius)
	if err != nil {
		return bare
	}
	sharp, err := withSharpEdges(h, radius, bare.Center)
	if err != nil || sharp.Volume > mostFromSharpEdges*bevelled.Volume {
		return bevelled
	}
	return sharp
}

// withSharpEdges moves each plane out.
func withSharpEdges(h *hull.Hull, radius float64, inside geom.Vec) (Properties, error) {
	planes := slices.Clone(h.Planes)
	for i := range planes {
		planes[i].Offset -= radius
	}
	grown, err := hull.OfPlanes(planes, inside)
	if err != nil {
		return Properties{}, err
	}
	return OfMesh(grown.Mesh()), nil
}

// withBevelledEdges moves each face out, and closes the gaps between them with flat strips.
func withBevelledEdges(h *hull.Hull, radius float64) (Properties, error) {
	var corners []geom.Vec
	for i, face := range h.Faces {
		step := r3.Scale(radius, h.Planes[i].Normal)
		for _, v := range face {
			corners = append(corners, r3.Add(h.Vertices[v], step))
		}
	}
	grown, err := hull.Rough(corners, hull.Rounding(corners))
	if err != nil {
		return Properties{}, err
	}
	return OfMesh(grown), nil
}
