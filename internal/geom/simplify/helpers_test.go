package simplify_test

import (
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/geom/simplify"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func run(tb testing.TB, o simplify.Options, meshes ...simplify.Mesh) *simplify.Result {
	tb.Helper()
	result, err := simplify.Simplify(tb.Context(), meshes, o)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func lighter(tb testing.TB, m geom.Mesh, o simplify.Options) geom.Mesh {
	tb.Helper()
	return run(tb, o, simplify.Mesh{Geometry: m}).Meshes[0].Geometry
}

func together(meshes ...geom.Mesh) (whole geom.Mesh) {
	for _, m := range meshes {
		whole.Append(m)
	}
	return whole
}

func box(low, high geom.Vec) geom.Mesh { return solids.Box(geom.Box{Min: low, Max: high}) }

func ball(center geom.Vec, radius float64) geom.Mesh {
	return solids.Globe(24, 12).Transformed(geom.Translation(center).Mul(geom.Scaling(geom.Splat(radius))))
}

// sheet returns a level square of n by n quads, each with vertices of its own.
func sheet(corner geom.Vec, size float64, n int) (m geom.Mesh) {
	at := func(i, j int) geom.Vec {
		return geom.V(corner.X+size*float64(i)/float64(n), corner.Y+size*float64(j)/float64(n), corner.Z)
	}
	for i := range n {
		for j := range n {
			quad := geom.Mesh{Vertices: []geom.Vec{at(i, j), at(i+1, j), at(i+1, j+1), at(i, j+1)}}
			quad.AddPolygon(0, 1, 2, 3)
			m.Append(quad)
		}
	}
	return m
}

// farthest returns the greatest distance to one mesh from the corners, the middles of the sides and random points of another.
func farthest(from, to geom.Mesh) (worst float64) {
	const randomPoints = 10000
	surface := bvh.NewSurface(to)
	random := solids.Random(1)
	perArea := randomPoints / from.Area()
	try := func(p geom.Vec) {
		_, _, distance := surface.Nearest(p)
		worst = max(worst, distance)
	}
	for i := range from.Triangles {
		a, b, c := from.Corners(i)
		for _, p := range []geom.Vec{a, b, c, geom.Lerp(a, b, 0.5), geom.Lerp(b, c, 0.5), geom.Lerp(c, a, 0.5)} {
			try(p)
		}
		one := geom.Mesh{Vertices: from.Vertices, Triangles: from.Triangles[i : i+1]}
		for range 1 + int(one.Area()*perArea) {
			try(geom.Lerp(a, geom.Lerp(b, c, random.Float64()), math.Sqrt(random.Float64())))
		}
	}
	return worst
}

// withSurface returns the faces of a mesh that have one surface.
func withSurface(m simplify.Mesh, surface uint32) geom.Mesh {
	chosen := geom.Mesh{Vertices: m.Geometry.Vertices}
	for face, corners := range m.Geometry.Triangles {
		if m.Surfaces[face] == surface {
			chosen.Triangles = append(chosen.Triangles, corners)
		}
	}
	return chosen
}
