// Package hull computes, reduces and measures convex hulls.
package hull

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Hull is a closed convex polyhedron. Every edge has one twin, and every vertex is on three or more faces.
type Hull struct {
	Vertices []geom.Vec   // in the input's order
	Faces    [][]int      // convex polygons, counter-clockwise from outside
	Planes   []geom.Plane // one for each face; a vertex touches it, and none is in front
	Source   []int        // per vertex, its index in the input

	tolerance float64
}

// ErrFlat says that the points span no volume. Thicken gives them one.
var ErrFlat = errors.New("the points are flat and enclose no volume; give the shape some thickness")

var errNotFinite = errors.New("a point is not a number or is too far away; delete or move it")

// Of returns the hull of the points, taking what is within their Rounding for no detail of the shape.
func Of(points []geom.Vec) (*Hull, error) { return Within(points, Rounding(points)) }

// Rounding returns how far storing the points as float32 or with six decimals can push one off the edge or face that it lies on.
// For a shape so small that rounding would swallow it, the result is a small part of its size.
func Rounding(points []geom.Vec) float64 {
	// Both the point and its face can be off by half a step on each of three axes.
	const (
		ofSixDecimals = 1.8e-6
		ofFloat32     = 2.1e-7 // times the largest coordinate
		leastParts    = 200    // of the diagonal
	)
	bounds := geom.BoxOf(points...)
	return min(ofSixDecimals+ofFloat32*bounds.Reach(), bounds.Diagonal()/leastParts)
}

// Within returns a hull that leaves no point farther outside than tolerance, and merges faces that are about that close to one plane.
// It suits points that were rounded in another space than the one they are in.
func Within(points []geom.Vec, tolerance float64) (*Hull, error) {
	b, err := build(points, tolerance)
	if err != nil {
		return nil, err
	}
	defer builders.Put(b)
	b.dropNeedless()
	h := b.polyhedron(points)
	h.tolerance = tolerance
	return h, nil
}

// Rough returns the hull as bare triangles, which may have needless vertices. It is several times quicker than Within.
func Rough(points []geom.Vec, tolerance float64) (geom.Mesh, error) {
	b, err := build(points, tolerance)
	if err != nil {
		return geom.Mesh{}, err
	}
	defer builders.Put(b)
	living := b.living()
	m := geom.Mesh{Vertices: make([]geom.Vec, 0, len(living)/2+2), Triangles: make([][3]uint32, len(living))}
	number := make([]uint32, len(points)) // counting from 1
	for i, f := range living {
		for k, p := range &b.facets[f].corners {
			if number[p] == 0 {
				m.Vertices = append(m.Vertices, points[p])
				number[p] = uint32(len(m.Vertices))
			}
			m.Triangles[i][k] = number[p] - 1
		}
	}
	return m, nil
}

func build(points []geom.Vec, tolerance float64) (*builder, error) {
	if len(points) == 0 {
		return nil, ErrFlat
	}
	bounds := geom.BoxOf(points...)
	if !geom.Finite(bounds.Min) || !geom.Finite(bounds.Max) {
		return nil, errNotFinite
	}
	b := newBuilder(points, bounds, tolerance)
	corners, dimensions := span(b.points, 2*b.tolerance)
	if dimensions < 3 {
		return nil, ErrFlat
	}
	b.start(corners)
	b.grow(sequence(len(points)))
	return b, nil
}

// OfPlanes returns the space behind all of the planes, which must be bounded and hold the point inside.
// Its Source means nothing.
func OfPlanes(planes []geom.Plane, inside geom.Vec) (*Hull, error) {
	// Polarity about the inner point swaps planes and points, so the faces of this hull are the corners wanted.
	dual, err := Within(poles(planes, inside), 0)
	if err != nil {
		return nil, err
	}
	return Within(geom.Translation(inside).Points(poles(dual.Planes, geom.Vec{})), 0)
}

func poles(planes []geom.Plane, center geom.Vec) []geom.Vec {
	points := make([]geom.Vec, len(planes))
	for i, plane := range planes {
		points[i] = r3.Scale(-1/plane.Distance(center), plane.Normal)
	}
	return points
}

// Mesh returns the faces as fans of triangles. It has its own copy of the vertices.
func (h *Hull) Mesh() geom.Mesh {
	m := geom.Mesh{Vertices: slices.Clone(h.Vertices), Triangles: make([][3]uint32, 0, 2*len(h.Vertices))}
	for _, face := range h.Faces {
		m.AddPolygon(face...)
	}
	return m
}

func sequence(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

func pick[T any](from []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = from[index]
	}
	return picked
}
