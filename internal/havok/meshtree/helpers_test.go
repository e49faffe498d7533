package meshtree_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

const millimetre = 0.001

// terrain returns rolling ground of 2 × side × side triangles, with uneven vertices about spacing apart.
func terrain(side int, spacing float64) geom.Mesh {
	r := solids.Random(uint64(side))
	var m geom.Mesh
	for y := range side + 1 {
		for x := range side + 1 {
			u, v := float64(x)+0.3*r.Float64(), float64(y)+0.3*r.Float64()
			m.Vertices = append(m.Vertices, r3.Scale(spacing, geom.V(u, v, 3*math.Sin(u/7)*math.Cos(v/5))))
			if at := len(m.Vertices) - 1; x > 0 && y > 0 {
				m.AddPolygon(at-side-2, at-side-1, at, at-1)
			}
		}
	}
	return m
}

// soup returns unconnected triangles of very different sizes.
func soup(r *rand.Rand, n int) geom.Mesh {
	var m geom.Mesh
	for i := range n {
		center := r3.Scale(20*r.Float64(), solids.Direction(r))
		size := math.Pow(10, 2.5*r.Float64()-2)
		for range 3 {
			m.Vertices = append(m.Vertices, r3.Add(center, r3.Scale(size, solids.Direction(r))))
		}
		m.AddPolygon(3*i, 3*i+1, 3*i+2)
	}
	return m
}

// numbered gives each of m's triangles a value of its own, which finds it again but forbids quads.
func numbered(m geom.Mesh) []uint32 {
	values := make([]uint32, len(m.Triangles))
	for i := range values {
		values[i] = uint32(i)
	}
	return values
}

type built struct {
	tree *meshtree.Tree
	*meshtree.Decoded
	report meshtree.Report
}

// build returns a tree that passes Check.
func build(tb testing.TB, m geom.Mesh, values []uint32, opt meshtree.Options) built {
	tb.Helper()
	tree, report, err := meshtree.Build(tb.Context(), m, values, opt)
	if err != nil {
		tb.Fatal(err)
	}
	if faults := tree.Check(); len(faults) > 0 {
		tb.Fatalf("the built tree has faults: %v", faults)
	}
	d := decode(tb, tree)
	if len(d.Triangles) != report.Triangles || report.Triangles+report.Degenerate != len(m.Triangles) || d.Dead+d.ConvexPieces != 0 {
		tb.Fatalf("%d triangles became %d, with the report %+v", len(m.Triangles), len(d.Triangles), report)
	}
	return built{tree: tree, Decoded: d, report: report}
}

func decode(tb testing.TB, tree *meshtree.Tree) *meshtree.Decoded {
	tb.Helper()
	d, err := tree.Decode()
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

// overlapping calls found with each item whose box meets b.
func overlapping(nodes []bvh.Node, at int32, b geom.Box, found func(item int32)) {
	switch n := &nodes[at]; {
	case geom.Box{Min: geom.Max(n.Box.Min, b.Min), Max: geom.Min(n.Box.Max, b.Max)}.Empty():
	case n.Second == 0:
		found(n.Item)
	default:
		overlapping(nodes, at+1, b, found)
		overlapping(nodes, n.Second, b, found)
	}
}

func corners(m geom.Mesh, i int) [3]geom.Vec {
	a, b, c := m.Corners(i)
	return [3]geom.Vec{a, b, c}
}

// cornerError returns how far the corners of two triangles lie apart, whichever corner each starts at.
func cornerError(a, b [3]geom.Vec) float64 {
	best := math.Inf(1)
	for k := range 3 {
		best = min(best, max(geom.Distance(a[0], b[k]), geom.Distance(a[1], b[(k+1)%3]), geom.Distance(a[2], b[(k+2)%3])))
	}
	return best
}

// wantSameTriangles matches every triangle of m with its own one of got: same value, same winding, corners within the reported error.
func wantSameTriangles(t *testing.T, m geom.Mesh, values []uint32, got built) {
	t.Helper()
	if got.report.Degenerate != 0 {
		t.Fatalf("%d triangles were dropped", got.report.Degenerate)
	}
	boxes := make([]geom.Box, len(got.Triangles))
	for i := range boxes {
		boxes[i] = geom.BoxOf(got.Corners(i))
	}
	nodes := bvh.Build(boxes)
	taken := make([]bool, len(boxes))
	for i := range m.Triangles {
		want := corners(m, i)
		match := int32(-1)
		best := math.Inf(1)
		overlapping(nodes, 0, geom.BoxOf(want[0]).Grow(2*got.report.MaxError), func(j int32) {
			if taken[j] || values != nil && got.Values[j] != values[i] {
				return
			}
			if e := cornerError(want, corners(got.Mesh, int(j))); e < best {
				match = j
				best = e
			}
		})
		if best > got.report.MaxError {
			t.Fatalf("triangle %d is missing: the nearest is %v off, and the report says %v", i, best, got.report.MaxError)
		}
		taken[match] = true
	}
}

func clone(t *meshtree.Tree) *meshtree.Tree {
	c := *t
	c.Nodes = slices.Clone(t.Nodes)
	c.Sections = slices.Clone(t.Sections)
	c.Primitives = slices.Clone(t.Primitives)
	c.Runs = slices.Clone(t.Runs)
	c.SharedIndices = slices.Clone(t.SharedIndices)
	c.PackedVertices = slices.Clone(t.PackedVertices)
	c.SharedVertices = slices.Clone(t.SharedVertices)
	for i := range c.Sections {
		c.Sections[i].Nodes = slices.Clone(c.Sections[i].Nodes)
	}
	return &c
}

// cost is the summed area of all decoded boxes, over the domain's.
func cost(t *meshtree.Tree) float64 {
	sum := 0.0
	for _, node := range t.Boxes() {
		sum += node.Box.Area()
	}
	return sum / t.Domain.Box().Area()
}

// size is the bytes of the sections, nodes, primitives, vertices and shared indices.
func size(t *meshtree.Tree) float64 {
	n := len(t.Nodes) + len(t.Primitives) + 2*len(t.SharedIndices) + 4*len(t.PackedVertices) + 8*len(t.SharedVertices)
	for i := range t.Sections {
		n += 96 + len(t.Sections[i].Nodes)
	}
	return float64(n)
}
