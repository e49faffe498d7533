package diff

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// leaf is a placed shape, seen from its body, so that moving a body moves none of its shapes.
type leaf struct {
	*scene.Shape
	node  *shape.Node
	local geom.Affine
	box   geom.Box
	hash  uint64 // of its geometry, wherever it is placed
}

func newLeaf(n *shape.Node, hashes map[*scene.Geometry]uint64) *leaf {
	l := &leaf{Shape: n.Scene.Shape, node: n, local: geom.Identity(), box: geom.EmptyBox()}
	for above := n; above != nil; above = above.Parent {
		l.local = above.Scene.Local.Mul(l.local)
	}
	if g := l.Geometry; g != nil {
		if hashes[g] == 0 {
			hashes[g] = hashOf(g)
		}
		l.box = l.local.Bounds(g.Vertices)
		l.hash = hashes[g]
	}
	return l
}

func (l *leaf) kind() string {
	if l.Geometry == nil {
		return l.Class
	}
	return string(l.Geometry.Kind)
}

func (l *leaf) isConvex() bool { return l.Geometry != nil && l.Geometry.Kind != scene.Mesh }

// counts describes a shape's geometry in a few words.
func (l *leaf) counts() string {
	g := l.Geometry
	switch {
	case g == nil:
		return "not decoded"
	case g.Kind == scene.Mesh:
		return words.Count(len(g.Triangles), "triangle") + ", " + sizeOf(l.box)
	case g.Kind == scene.Hull:
		return words.Count(len(g.Vertices), "vertex") + ", " + sizeOf(l.box)
	}
	return sizeOf(l.box)
}

func sizeOf(box geom.Box) string {
	if box.Empty() {
		return "empty"
	}
	size := box.Size()
	return fmt.Sprintf("%.4g x %.4g x %.4g m", size.X, size.Y, size.Z)
}

// holders names the classes of the parents above a shape.
func (l *leaf) holders() string {
	var classes []string
	for above := l.node.Parent; above != nil; above = above.Parent {
		classes = append(classes, above.Scene.Class)
	}
	return strings.Join(classes, " in ")
}

func boxesApart(a, b geom.Box) float64 {
	return geom.Distance(a.Min, b.Min) + geom.Distance(a.Max, b.Max)
}

func matchShapes(a, b []*leaf) *matching[*leaf] {
	type identity struct {
		hash  uint64
		local geom.Affine
	}
	onlyIf := func(accepts func(a, b *leaf) bool) func(a, b *leaf) float64 {
		return func(a, b *leaf) float64 {
			if !accepts(a, b) {
				return math.Inf(1)
			}
			return boxesApart(a.box, b.box)
		}
	}
	m := newMatching(a, b)
	m.byKey(func(l *leaf) any { return identity{hash: l.hash, local: l.local} })
	m.byCost(onlyIf(func(a, b *leaf) bool { return a.hash == b.hash }))
	m.byKey(func(l *leaf) any { return l.hash })
	m.byCost(onlyIf(func(a, b *leaf) bool {
		return a.kind() == b.kind() && geom.Distance(a.box.Size(), b.box.Size()) < a.box.Diagonal()/1000
	}))
	m.byCost(onlyIf(func(a, b *leaf) bool { return boxesApart(a.box, b.box) < max(a.box.Diagonal(), b.box.Diagonal())/2 }))
	m.byPlace()
	return m
}

// group is the comparison of the shapes of one body.
type group struct {
	files    *comparison
	redone   map[*shape.Node]bool // its other fields follow from a change that is reported
	partners map[*shape.Node]*shape.Node
	nodes    []*shape.Node // the keys of partners, in order
}

// compareShapes reports whether anything changed that a body's inertia follows from.
func (c *comparison) compareShapes(subject string, a, b []*leaf) bool {
	g := group{files: c, redone: map[*shape.Node]bool{}, partners: map[*shape.Node]*shape.Node{}}
	m := matchShapes(a, b)
	lone := func(kind Kind) func(*leaf) {
		return func(l *leaf) {
			c.add(l.Name, described(kind, "%s (%s)", kind, l.counts()))
			g.redo(l.node)
		}
	}
	sameMembers := m.complete()
	m.each(lone(Removed), lone(Added), func(a, b *leaf) { g.compareLeaves(a, b, sameMembers) })
	if m.reordered() {
		c.add(subject, described(Reordered, "in another order"))
		for _, l := range b {
			g.redo(l.node.Parent)
		}
	}
	for _, n := range slices.Backward(g.nodes) {
		g.compareTrees(n, g.partners[n])
	}
	for _, n := range g.nodes {
		g.compareRecords(n, g.partners[n])
	}
	return len(g.redone) > 0
}

// redo marks a node and the parents above it.
func (g *group) redo(n *shape.Node) {
	for ; n != nil && !g.redone[n]; n = n.Parent {
		g.redone[n] = true
	}
}

// pair ties two shapes together, and the parents above them as far as those agree. Parents come first in g.nodes.
func (g *group) pair(a, b *shape.Node) {
	if a.Parent != nil && b.Parent != nil && g.partners[a.Parent] == nil && a.Parent.Scene.Class == b.Parent.Scene.Class {
		g.pair(a.Parent, b.Parent)
	}
	if g.partners[a] == nil {
		g.nodes = append(g.nodes, a)
	}
	g.partners[a] = b
}

func (g *group) compareLeaves(a, b *leaf, sameMembers bool) {
	g.pair(a.node, b.node)
	changes, inPlace := compareGeometry(a, b)
	if len(changes) == 0 && sameMembers && !g.files.walk.otherVersion && a.holders() != b.holders() {
		changes = append(changes, valued(Regrouped, "held by", a.holders(), b.holders()))
	}
	for _, change := range changes {
		g.files.add(b.Name, change)
		g.redo(a.node.Parent)
		if !inPlace {
			g.redo(a.node)
		}
		g.redo(b.node.Parent)
	}
	if a.isConvex() && b.isConvex() && a.Surfaces[0] != b.Surfaces[0] {
		g.files.add(b.Name, valued(Surfaces, "surface", a.Surfaces[0].Name(), b.Surfaces[0].Name()))
		g.files.walk.skip(a.node.SurfaceFields(), b.node.SurfaceFields())
	}
	followsItsBody := a.Body != nil && a.Filter == a.Body.Filter && b.Filter == b.Body.Filter
	if a.Filter != b.Filter && !followsItsBody {
		g.files.add(b.Name, valued(Setting, "filter", a.Filter, b.Filter))
		g.files.walk.skip(a.node.FilterFields(), b.node.FilterFields())
	}
}

// compareTrees reports a shape or a parent that holds the same, but whose tree or tables are others.
func (g *group) compareTrees(a, b *shape.Node) {
	if g.redone[a] || g.redone[b] || g.files.walk.otherVersion || !g.files.walk.differ(a.TreeFields(), b.TreeFields()) {
		return
	}
	g.redo(a)
	s := b.Scene.Shape
	switch {
	case s == nil:
		g.files.add(b.Name(), described(Rebuilt, "the same shapes, but its boxes or tree were rebuilt"))
	case s.Geometry == nil:
		g.files.add(b.Name(), described(Reshaped, "its data differs, and hkxkit can't decode it"))
	case s.Geometry.Kind == scene.Mesh:
		g.files.add(b.Name(), described(Rebuilt, "the same triangles, to within the mesh's precision, but its tree was rebuilt"))
	default:
		g.files.add(b.Name(), described(Rebuilt, "the same shape, but its planes, faces or box were rebuilt"))
	}
}

// compareRecords leaves two nodes to the walk: whole, or else only the fields that follow from nothing.
// Each version stores the same shape in its own way.
func (g *group) compareRecords(a, b *shape.Node) {
	whole := [2]bool{!g.redone[a] && !g.redone[b], !g.redone[a.Parent] && !g.redone[b.Parent]}
	for i, record := range a.Records() {
		g.files.walk.tie(record, b.Records()[i])
		if whole[i] && !g.files.walk.otherVersion {
			g.files.walk.later(record, b.Records()[i])
			continue
		}
		for _, name := range shape.AuthoredFields {
			g.files.walk.later(record.Find(name), b.Records()[i].Find(name))
		}
	}
}
