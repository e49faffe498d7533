package meshtree

import (
	"context"
	"fmt"
	"math"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// Options tune Build.
type Options struct {
	// Tolerance is how far a vertex may move. Report.MaxError exceeds it only when the mesh is too large for the finest grid.
	Tolerance float64
	// Previous is the tree being edited, or nil. A vertex exactly where Previous.Decode has one stays there, as far as the format allows.
	Previous *Tree
	// Margin is added to every side of every box. Havok adds the shape's convex radius.
	Margin float64
	// Welding fills the top half of each value with hkp welding data. A quad has one value, so no triangles are paired then.
	Welding bool
}

// Report says what Build did.
type Report struct {
	Triangles  int     // in the tree
	Degenerate int     // dropped for having no area, in the input or on the finest grid
	MaxError   float64 // the farthest that any vertex moved
	Pages      int     // of 65,536 shared vertices, at least 1; no real file is known to have more
}

// leastParallelItems is the fewest vertices or faces that are worth a processor of their own.
const leastParallelItems = 4096

// builder holds what doesn't depend on where the sections are cut.
type builder struct {
	options   Options
	domain    Domain
	positions []geom.Vec // where each vertex is wanted
	vertices  []vertex
	faces     []face
	nodes     []bvh.Link // over the faces
}

// Build returns the tree of a mesh whose triangle i has values[i]. With nil values, every triangle has 0.
// Each quad's order says truly whether it is flat and convex. Build uses all cores, and the result doesn't depend on their number.
func Build(ctx context.Context, m geom.Mesh, values []uint32, options Options) (*Tree, Report, error) {
	if err := validate(m, values, options); err != nil {
		return nil, Report{}, err
	}
	b := builder{options: options}
	var tree *Tree
	var report Report
	steps := []func() error{
		func() error { return b.makeFaces(m, values) },
		func() error {
			b.nodes = bvh.Optimized(b.faceBoxes())
			return nil
		},
		func() (err error) {
			tree, report, err = b.assembleInFewestPages()
			return err
		},
	}
	if options.Welding {
		steps = append(steps, func() error { return tree.addWelding() })
	}
	for i, step := range steps {
		if err := ctx.Err(); err != nil {
			return nil, Report{}, err
		}
		if err := step(); err != nil {
			return nil, Report{}, err
		}
		progress.Report(ctx, "mesh", i+1, len(steps))
	}
	report.Triangles = tree.NumPrimitiveKeys
	report.Degenerate = len(m.Triangles) - report.Triangles
	return tree, report, nil
}

func validate(m geom.Mesh, values []uint32, options Options) error {
	const mostTriangles = maxSections * maxPrimitives * 2
	switch {
	case !(options.Tolerance >= 0):
		return fmt.Errorf("the tolerance is %v; it must be 0 or more", options.Tolerance)
	case !(options.Margin >= 0 && options.Margin <= math.MaxFloat32):
		return fmt.Errorf("the mesh's radius is %v; it must be a finite number, 0 or more", options.Margin)
	case values != nil && len(values) != len(m.Triangles):
		return fmt.Errorf("the mesh has %d triangles but %d surface values", len(m.Triangles), len(values))
	case len(m.Triangles) > mostTriangles:
		return fmt.Errorf("the mesh has %d triangles, and the format holds at most %d; simplify or split it", len(m.Triangles), mostTriangles)
	}
	for i, t := range m.Triangles {
		for _, v := range t {
			if int64(v) >= int64(len(m.Vertices)) {
				return fmt.Errorf("triangle %d uses vertex %d, but the mesh has only %d", i, v, len(m.Vertices))
			}
			if !geom.Finite(m.Vertices[v]) {
				return fmt.Errorf("vertex %d of the mesh is too large or not a number; move or delete it", v)
			}
		}
	}
	return nil
}

func (b *builder) makeFaces(m geom.Mesh, values []uint32) error {
	triangles, err := b.prepare(m, values)
	if err != nil {
		return err
	}
	if b.options.Welding {
		b.faces = triangles.faces(nil)
	} else {
		b.faces = triangles.faces(triangles.candidateQuads())
	}
	return nil
}

func (b *builder) faceBoxes() []geom.Box {
	boxes := make([]geom.Box, len(b.faces))
	parallel.Ranges(len(boxes), leastParallelItems, func(start, end int) {
		for i := start; i < end; i++ {
			q := quadOf(b.faces[i].corners, b.positions)
			boxes[i].Min = geom.Min(geom.Min(q.a, q.b), geom.Min(q.c, q.d))
			boxes[i].Max = geom.Max(geom.Max(q.a, q.b), geom.Max(q.c, q.d))
		}
	})
	return boxes
}

// assembleInFewestPages cuts the largest sections and keeps flat quads flat, unless giving that up saves the mesh
// from a second page of shared vertices. Smaller sections have finer grids, so fewer vertices are shared for precision,
// but more for lying on a border.
func (b *builder) assembleInFewestPages() (*Tree, Report, error) {
	const smallestSection = 15
	// A quarter of a surface's vertices lie on the borders of smaller sections, so more pages than this can't become one.
	const mostPages = 4
	// A coarse tolerance asks for a small file, which sharing every corner of a flat quad would not give.
	keepFlat := b.options.Tolerance <= FlatTolerance
	tree, report, err := b.assemble(b.cut(maxPrimitives), keepFlat)
	if err != nil || report.Pages == 1 || report.Pages > mostPages {
		return tree, report, err
	}
	for size := maxPrimitives; size >= smallestSection; size /= 2 {
		sections := b.cut(size)
		if sections.borderCount > PageSize {
			break
		}
		other, otherReport, err := b.assemble(sections, false)
		if err == nil && otherReport.Pages == 1 {
			return other, otherReport, nil
		}
	}
	return tree, report, nil
}
