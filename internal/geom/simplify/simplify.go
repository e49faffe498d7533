// Package simplify makes light collision from the triangles of a render model. docs/dev/simplifier.md has the method.
package simplify

import (
	"context"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// Mesh is triangles that belong together, in metres with Z up. They may be any soup.
// Meshes share a budget, but are never joined, and none stands in for another, since they may move apart.
type Mesh struct {
	Geometry geom.Mesh
	Surfaces []uint32 // for each triangle, any number; nil means 0 throughout
}

func (m Mesh) surface(face int) uint32 {
	if m.Surfaces == nil {
		return 0
	}
	return m.Surfaces[face]
}

// Options say when to stop. At least one must be set. With both, the error is the one that holds.
type Options struct {
	// MaxTriangles is the budget for all meshes together, or 0.
	MaxTriangles int
	// MaxError bounds, in metres, the distance from any point of the result to the input, and from any point of the input
	// that isn't buried to the result. 0 sets no bound.
	MaxError float64
}

// Result is the simplified meshes, in the input's order. One that had a face with an area still has one.
type Result struct {
	Meshes    []Mesh
	Buried    int       // parts that were dropped because they lie inside a solid
	Clutter   int       // other parts that were dropped whole
	Strays    float64   // see the function Strays
	Cramped   bool      // the budget was too small for all floors, stairs, walls and railings that people can reach
	Touchable geom.Mesh // the input as one mesh, without what is buried
}

// Triangles returns the number of triangles in some meshes.
func Triangles(meshes []Mesh) (count int) {
	for _, m := range meshes {
		count += len(m.Geometry.Triangles)
	}
	return count
}

const (
	// Points are welded when they lie no farther apart than mostWeld metres, and than this share of the slack.
	mostWeld  = 0.001
	weldShare = 0.01
)

// Simplify returns the meshes with fewer triangles. Meshes that are within the budget come back as they are, and a budget
// that can't be met is missed by as little as possible. The result depends on the input alone. The only error is the context's.
func Simplify(ctx context.Context, meshes []Mesh, o Options) (*Result, error) {
	if Triangles(meshes) <= o.MaxTriangles {
		return unchanged(meshes), nil
	}
	box := geom.EmptyBox()
	for _, m := range meshes {
		box = box.Union(m.Geometry.Bounds())
	}
	weldTolerance := min(mostWeld, weldShare*o.finest(box))
	s := newSource(meshes, weldTolerance)
	if !(s.area > 0) {
		return unchanged(meshes), nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.markBuried()
	if o.MaxError > 0 {
		o.MaxError -= 2 * weldTolerance
	}
	left, err := reduce(ctx, s, o)
	if err != nil {
		return nil, err
	}
	if len(left.faces.mesh.Triangles) >= Triangles(meshes) {
		return unchanged(meshes), nil
	}
	result := &Result{Cramped: left.cramped}
	parallel.All(
		func() {
			result.Strays = strays(s.index, s.index.indexOfHeirs(left.faces.mesh, left.origins), reportedRays)
		},
		func() { result.Meshes = left.faces.split(meshes) },
		func() { result.Touchable = s.touchable() },
	)
	for number, p := range s.parts {
		if p.buried {
			result.Buried++
		} else if left.removed[number] {
			result.Clutter++
		}
	}
	return result, nil
}

func unchanged(meshes []Mesh) *Result {
	result := &Result{Meshes: meshes}
	for _, m := range meshes {
		result.Touchable.Append(m.Geometry)
	}
	return result
}

// finest returns the smallest distance that the options care about.
func (o Options) finest(model geom.Box) float64 {
	slack := strayShare * model.Diagonal()
	if o.MaxError > 0 {
		return min(slack, o.MaxError)
	}
	return slack
}
