package meshtree

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"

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
}

// Report says what Build did.
type Report struct {
	Triangles  int     // in the tree
	Degenerate int     // dropped for having no area, in the input or on the finest grid
	MaxError   float64 // the farthest that any vertex moved
	Pages      int     // of 65,536 shared vertices, at least 1; no real file is known to have more
}

var errNoTriangles = errors.New("the mesh has no triangle with any area; give it faces, or remove it")

// Build returns the tree of a mesh whose triangle i has values[i]. With nil values, every triangle has 0.
// It uses all cores, and the result doesn't depend on their number.
func Build(m geom.Mesh, values []uint32, opt Options) (*Tree, Report, error) {
	if err := validate(m, values, opt); err != nil {
		return nil, Report{}, err
	}
	b := builder{Options: opt}
	triangles, err := b.prepare(m, values)
	if err != nil {
		return nil, Report{}, err
	}
	b.faces = pair(triangles, b.vertices)
	boxes := make([]geom.Box, len(b.faces))
	inParallel(len(boxes), 4096, func(from, to int) {
		for i := from; i < to; i++ {
			boxes[i] = b.faces[i].bounds(b.vertices)
		}
	})
	b.nodes = bvh.Build(boxes)

	tree, report, err := b.inFewestPages()
	if err != nil {
		return nil, Report{}, err
	}
	report.Triangles, report.Degenerate = len(triangles), len(m.Triangles)-len(triangles)
	return tree, report, nil
}

// builder holds what doesn't depend on where the sections are cut.
type builder struct {
	Options
	domain   Domain
	vertices []vertex
	faces    []face
	nodes    []bvh.Node // over the faces
}

func validate(m geom.Mesh, values []uint32, opt Options) error {
	const mostTriangles = maxSections * maxPrimitives * 2
	switch {
	case !(opt.Tolerance >= 0):
		return fmt.Errorf("the tolerance is %v; it must be 0 or more", opt.Tolerance)
	case !(opt.Margin >= 0 && opt.Margin <= math.MaxFloat32):
		return fmt.Errorf("the mesh's radius is %v; it must be a finite number, 0 or more", opt.Margin)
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

// inFewestPages cuts the largest sections, unless smaller ones save the mesh from a second page of shared vertices.
// Smaller sections have finer grids, so fewer vertices are shared for precision, but more for lying on a border.
func (b *builder) inFewestPages() (*Tree, Report, error) {
	const smallest = 15
	// A quarter of a surface's vertices lie on the borders of smaller sections, so more pages than this can't become one.
	const mostPages = 4
	cut := b.cut(maxPrimitives)
	tree, report, err := b.assemble(cut)
	if err != nil || report.Pages == 1 || report.Pages > mostPages {
		return tree, report, err
	}
	for size := maxPrimitives / 2; size >= smallest && cut.borders < pageSize; size /= 2 {
		if cut = b.cut(size); cut.borders > pageSize {
			break
		}
		if smaller, smallerReport, err := b.assemble(cut); err == nil && smallerReport.Pages == 1 {
			return smaller, smallerReport, nil
		}
	}
	return tree, report, nil
}

// inParallel calls work on ranges that cover 0..n, of at least the given size.
func inParallel(n, least int, work func(from, to int)) {
	workers := max(1, min(runtime.GOMAXPROCS(0), n/least))
	size := (n + workers - 1) / workers
	var group sync.WaitGroup
	for from := size; from < n; from += size {
		group.Go(func() { work(from, min(from+size, n)) })
	}
	work(0, size)
	group.Wait()
}
