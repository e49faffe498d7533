// Package fit maps how far a model lies from its collision, and the collision from the model, all over both.
package fit

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// Part is one shape of the collision.
type Part struct {
	Mesh   geom.Mesh // facing outward
	Convex bool      // it is solid, and so can bury the faces of others
	Margin float64   // how far the solid reaches beyond the mesh
}

// Map is a finely cut surface, and how far each of its vertices lies from another surface.
type Map struct {
	Mesh      geom.Mesh
	Distances []float64
	Mean      float64 // weighted by area, so that a finely modelled handle counts for no more than its size
	Largest   float64
}

// Measure maps the distances both ways. The collision's map leaves out the faces that lie within or against a convex part,
// since nothing can touch them. Every coordinate must be finite, and the model and the collision must have triangles.
func Measure(ctx context.Context, model geom.Mesh, parts []Part) (fromModel, fromCollision Map, err error) {
	var collision geom.Mesh
	var partOf []int
	for i, part := range parts {
		collision.Append(part.Mesh)
		partOf = append(partOf, slices.Repeat([]int{i}, len(part.Mesh.Triangles))...)
	}
	fromModel, err = mapDistances(ctx, refine(model).mesh, collision)
	if err != nil {
		return Map{}, Map{}, err
	}
	fromCollision, err = mapDistances(ctx, exposedFaces(refine(collision), parts, partOf), model)
	return fromModel, fromCollision, err
}

// leastPerWorker is how many points are worth a goroutine.
const leastPerWorker = 1024

func mapDistances(ctx context.Context, from, to geom.Mesh) (Map, error) {
	target := bvh.NewSurface(to)
	distances := make([]float64, len(from.Vertices))
	parallel.Ranges(len(distances), leastPerWorker, func(start, end int) {
		for i := start; i < end && ctx.Err() == nil; i++ {
			_, _, distances[i] = target.Nearest(from.Vertices[i])
		}
	})
	if len(distances) == 0 || ctx.Err() != nil {
		return Map{}, ctx.Err()
	}
	return Map{Mesh: from, Distances: distances, Mean: meanByArea(from, distances), Largest: slices.Max(distances)}, nil
}

func meanByArea(mesh geom.Mesh, values []float64) float64 {
	var sum, area float64
	for i, triangle := range mesh.Triangles {
		weight := r3.Norm(mesh.Normal(i))
		sum += weight * (values[triangle[0]] + values[triangle[1]] + values[triangle[2]]) / 3
		area += weight
	}
	if area == 0 {
		return 0
	}
	return sum / area
}
