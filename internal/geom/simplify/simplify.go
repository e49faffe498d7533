// Package simplify makes light collision from the triangles of a render model. docs/dev/simplify.md has the method.
package simplify

import (
	"context"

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
	reduce := toBudget
	if o.MaxError > 0 {
		reduce = toBound
		o.MaxError -= 2 * weldTolerance
	}
	faces, removed, err := reduce(ctx, s, o)
	if err != nil {
		return nil, err
	}
	if len(faces.mesh.Triangles) >= Triangles(meshes) {
		return unchanged(meshes), nil
	}
	result := &Result{Meshes: faces.split(meshes), Strays: strays(s.index, newIndex(faces.mesh), reportedRays), Touchable: s.touchable()}
	for number, p := range s.parts {
		if p.buried {
			result.Buried++
		} else if removed[number] {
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

// layerStages are the multiples of the budget at which second layers are dropped.
var layerStages = []float64{3, 1.6, 1.15}

// toBudget returns the faces that have the fewest stray rays within a budget, and the parts that were removed.
func toBudget(ctx context.Context, s *source, o Options) (faces soup, removed []bool, err error) {
	c := newCollapser(s, o)
	for _, stage := range layerStages {
		if err := c.run(ctx, int(stage*float64(o.MaxTriangles))); err != nil {
			return soup{}, nil, err
		}
		c.dropLayers(o.MaxTriangles)
	}
	if err := c.run(ctx, o.MaxTriangles); err != nil {
		return soup{}, nil, err
	}
	if err := c.refit(ctx); err != nil {
		return soup{}, nil, err
	}
	mesh, numbers := c.living()
	faces.mesh = mesh
	for _, f := range numbers {
		faces.labels = append(faces.labels, s.labels[f])
	}
	return faces, c.history.removed, nil
}

// toBound collapses and removes until nothing more may go or a budget is met, and takes back what broke the bound.
func toBound(ctx context.Context, s *source, o Options) (faces soup, removed []bool, err error) {
	c := newCollapser(s, o)
	target := o.MaxTriangles
	for {
		if err := c.run(ctx, target); err != nil {
			return soup{}, nil, err
		}
		proven := c.history.clone()
		if err := proven.enforce(ctx, o.MaxError); err != nil {
			return soup{}, nil, err
		}
		faces = proven.faces()
		excess := len(faces.labels) - o.MaxTriangles
		if excess <= 0 || c.live > target || target == 0 {
			return faces, proven.removed, nil
		}
		// What was taken back has to be saved elsewhere.
		target = max(c.live-2*excess-c.live/100, 0)
	}
}

// split returns the faces as one mesh for each of the input's. One that had only faces without area stays as it was.
func (s soup) split(input []Mesh) []Mesh {
	meshes := make([]Mesh, len(input))
	renamed := nones(len(s.mesh.Vertices))
	for face, corners := range s.mesh.Triangles {
		m := &meshes[s.labels[face].mesh]
		for k, v := range corners {
			if renamed[v] == none {
				renamed[v] = int32(len(m.Geometry.Vertices))
				m.Geometry.Vertices = append(m.Geometry.Vertices, s.mesh.Vertices[v])
			}
			corners[k] = uint32(renamed[v])
		}
		m.Geometry.Triangles = append(m.Geometry.Triangles, corners)
		m.Surfaces = append(m.Surfaces, s.labels[face].surface)
	}
	for number := range meshes {
		if len(meshes[number].Surfaces) == 0 {
			meshes[number] = input[number]
		}
	}
	return meshes
}
