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
// Where the radius is large beside the hull, the engine gives each edge two strips, and each corner a point.
func withBevelledEdges(h *hull.Hull, radius float64) (Properties, error) {
	const largeRadius = 1.0 / 40 // of the diagonal
	directions := faceNormalsAround(h)
	if radius > largeRadius*geom.BoxOf(h.Vertices...).Diagonal() {
		addMeanNormals(h, directions)
	}
	var corners []geom.Vec
	for v, around := range directions {
		for _, direction := range around {
			corners = append(corners, r3.Add(h.Vertices[v], r3.Scale(radius, direction)))
		}
	}
	grown, err := hull.Rough(corners, hull.Rounding(corners))
	if err != nil {
		return Properties{}, err
	}
	return OfMesh(grown), nil
}

// faceNormalsAround returns, for each vertex, the normals of its faces.
func faceNormalsAround(h *hull.Hull) [][]geom.Vec {
	normals := make([][]geom.Vec, len(h.Vertices))
	for i, face := range h.Faces {
		for _, v := range face {
			normals[v] = append(normals[v], h.Planes[i].Normal)
		}
	}
	return normals
}

// addMeanNormals adds to the face normals around each vertex their mean, and that of the two at each of its edges.
func addMeanNormals(h *hull.Hull, normals [][]geom.Vec) {
	add := func(v int, sum geom.Vec) {
		if mean := r3.Unit(sum); geom.Finite(mean) {
			normals[v] = append(normals[v], mean)
		}
	}
	for v, around := range normals {
		var sum geom.Vec
		for _, normal := range around {
			sum = r3.Add(sum, normal)
		}
		add(v, sum)
	}
	type edge struct{ from, to int }
	normalBeside := map[edge]geom.Vec{}
	for i, face := range h.Faces {
		for k, from := range face {
			to := face[(k+1)%len(face)]
			normalBeside[edge{from: from, to: to}] = h.Planes[i].Normal
			if other, found := normalBeside[edge{from: to, to: from}]; found {
				sum := r3.Add(h.Planes[i].Normal, other)
				add(from, sum)
				add(to, sum)
			}
		}
	}
}
