package shape

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// MaxHullVertices is the most vertices that a hull may have: 255, less what padding to a multiple of four would pass.
const MaxHullVertices = 252

// become gives a node's object the class for another kind, if it is not of that kind. It reports whether the file allows it.
func (e *Editor) become(n *Node, kind scene.Kind) bool {
	old := e.leafOf(n.value)
	if old != nil && old.geometry.Kind == kind {
		return true
	}
	class := e.classFor(n, kind)
	if !e.fits(n.value.Item, class) {
		return false
	}
	fresh := e.create(class)
	for _, field := range []string{"userData", "properties"} {
		if fresh.Has(field) && n.value.Has(field) {
			fresh.Get(field).CopyFrom(n.value.Get(field))
		}
	}
	// A convex shape without mass properties borrows the density of another in the file.
	if template := e.templates[class]; kind != scene.Mesh && !fresh.Find("properties").Deref().Valid() && massSlot(template).Valid() {
		e.Holders.Adopt(fresh.Get("properties"), e.Holders.Clone(template.Get("properties").Target()))
		e.oldSolids[n.value.Item] = e.solid(template)
	}
	e.replace(n, fresh)
	return true
}

// replace turns a node's object into another, so that whatever points to it follows.
func (e *Editor) replace(n *Node, fresh object.Value) {
	n.value.Item.Become(fresh.Item)
	n.value = n.value.Item.Value()
	delete(e.parts, n.value.Item)
}

// PutMesh makes a leaf a mesh of triangles in its own space. Call Unwrap first. Radius applies when the leaf was no mesh.
func (e *Editor) PutMesh(n *Node, mesh Triangles, radius float64) (report meshtree.Report, err error) {
	err = Attempt(func() { report = e.putMesh(n, mesh, radius) })
	return report, err
}

func (e *Editor) putMesh(n *Node, mesh Triangles, radius float64) meshtree.Report {
	e.own(n)
	var old *meshFacts
	if l := e.leafOf(n.value); l != nil {
		old = l.mesh
	}
	if !e.become(n, scene.Mesh) {
		object.Fail("%w for a mesh here; make it a hull, or start from a file that has a mesh", object.ErrNoClass)
	}
	return e.writeMesh(n.value, mesh, radius, old, !e.Anew)
}

// writeMesh builds and stores a mesh. With keepVertices set, vertices that old had stay where they are.
func (e *Editor) writeMesh(v object.Value, mesh Triangles, radius float64, old *meshFacts, keepVertices bool) (report meshtree.Report) {
	options := meshtree.Options{Tolerance: e.Tolerance, Margin: radius}
	if old != nil && old.ConvexPieces > 0 {
		object.Fail("it holds %d convex pieces among its triangles, which a rebuild would lose; leave this shape as it is", old.ConvexPieces)
	}
	if old != nil && keepVertices {
		options.Previous = old.tree
	}
	v.Get("convexRadius").SetFloat(radius)
	e.partOf(v).class.(meshClass).write(e, v, mesh, old, func(values []uint32, welding bool) *meshtree.Tree {
		options.Welding = welding
		tree, built, err := meshtree.Build(e.Context, mesh.Mesh, values, options)
		if err != nil {
			object.Fail("%w", err)
		}
		report = built
		return tree
	})
	delete(e.parts, v.Item)
	if report.Degenerate > 0 {
		e.WarnOfSource("dropped %s without area", words.Count(report.Degenerate, "triangle"))
	}
	if report.MaxError > e.Tolerance {
		e.WarnOfSource("it is too large for even the finest grid to keep within %s, so a vertex moved %s; split it, or raise the option Tolerance",
			words.Length(e.Tolerance), words.Length(report.MaxError))
	}
	if report.Pages > 1 && (old == nil || len(old.tree.SharedVertices) <= meshtree.PageSize) {
		e.WarnOfSource("it needs %d pages of shared vertices, and no real file confirms how the engine reads a second one; split it, or repair the result with the option All and a larger value of the option Tolerance", report.Pages)
	}
	return report
}

// PutConvex makes a leaf a convex shape in its own space. It reports false, and leaves the shape as it was,
// when the file has no class for the shape or none that could move it.
func (e *Editor) PutConvex(n *Node, c Convex) (written bool, err error) {
	err = Attempt(func() { written = e.putConvex(n, c) })
	return written, err
}

func (e *Editor) putConvex(n *Node, c Convex) bool {
	e.own(n)
	if l := e.leafOf(n.value); l != nil && l.mesh != nil && l.mesh.ConvexPieces > 0 {
		object.Fail("it holds convex pieces that were not exported, and would lose them; leave this shape as it is")
	}
	if l := e.leafOf(n.value); (l == nil || l.geometry.Kind != c.Kind) && !e.fits(n.value.Item, e.classFor(n, c.Kind)) {
		return false
	}
	if !e.isHknp(n) {
		moved := e.move(n, c.hkpFrame())
		if !moved {
			return false
		}
	}
	e.become(n, c.Kind)
	e.partOf(n.value).class.(convexClass).write(e, n.value, c)
	delete(e.parts, n.value.Item)
	e.setSurface(n, c.Surface)
	return true
}

const maxShapeTag = math.MaxUint16

// SetSurface gives a convex leaf a surface: its tag in an hknp compound, else its user data.
func (e *Editor) SetSurface(n *Node, surface scene.Surface) error {
	return Attempt(func() { e.setSurface(n, surface) })
}

func (e *Editor) setSurface(n *Node, surface scene.Surface) {
	e.own(n)
	for at := n; at.Parent != nil; at = at.Parent {
		tag := e.slotOf(at).tag
		if tag.Valid() && surface.Value <= maxShapeTag {
			tag.SetUint(surface.Value)
			return
		}
		if !tag.Valid() {
			continue
		}
		// A new file gets no such surface but its donor's own, which was user data there too.
		if !e.Anew {
			e.Warn("%s is too large for a tag in a compound, so it is stored as the shape's user data, and exports will show surface_%d", surface.Name(), tag.Uint())
		}
		break
	}
	data := n.value.Get("userData")
	// The samples' translate shapes repeat their child's user data.
	for at := n.Parent; at != nil && isConvex(at.value) && at.value.Get("userData").Uint() == data.Uint(); at = at.Parent {
		at.value.Get("userData").SetUint(surface.Value)
	}
	data.SetUint(surface.Value)
}

// SurfaceFits reports whether a leaf of some kind could be given a surface.
func (e *Editor) SurfaceFits(n *Node, kind scene.Kind, surface scene.Surface) bool {
	bits := 0
	if data := n.value.Find("userData"); data.Valid() {
		bits = 8 * data.Type.Size
	}
	if kind == scene.Mesh {
		bits = 32
	}
	for at := n; at != nil && e.isHknp(n); at = at.Parent {
		if kind == scene.Mesh || is[hknpCompound](e.partOf(at.value).class) {
			bits = 16
		}
	}
	return bits >= 64 || surface.Value>>bits == 0
}

// hkpFrame returns where a parent must put the shape, since an hkp box or sphere stands at its own origin.
func (c Convex) hkpFrame() geom.Affine {
	switch c.Kind {
	case scene.Box:
		return c.Box.Frame
	case scene.Sphere:
		return geom.Translation(c.Sphere.Center)
	default:
		return geom.Identity()
	}
}

// move places an hkp box or sphere at a frame in its present space: by its parent if that can, else by a new one.
func (e *Editor) move(n *Node, frame geom.Affine) bool {
	if frame == geom.Identity() {
		return true
	}
	if n.Parent != nil {
		local := e.slotOf(n).local.Mul(frame)
		if p, ok := e.partOf(n.Parent.value).class.(placer); ok && p.place(n.Parent.value, n.index, local) {
			n.World = n.World.Mul(frame)
			return true
		}
		if is[convexTranslate](e.partOf(n.Parent.value).class) && e.fits(n.Parent.value.Item, "hkpConvexTransformShape") {
			e.replace(n.Parent, e.transformShapeOf("hkpConvexTransformShape", n.value))
			return e.move(n, local)
		}
	}
	for _, class := range []string{"hkpConvexTranslateShape", "hkpConvexTransformShape"} {
		if e.fits(n.value.Item, class) && (hkmath.Unturned(frame) || class != "hkpConvexTranslateShape") {
			e.insertAbove(n, func(inner object.Value) object.Value { return e.transformShapeOf(class, inner) })
			return e.move(n, frame)
		}
	}
	return false
}

// transformShapeOf returns a new convex parent that holds a shape unmoved.
func (e *Editor) transformShapeOf(class string, inner object.Value) object.Value {
	v := e.create(class)
	v.Get(hkpChild).Link(inner.Item)
	v.Get("userData").CopyFrom(inner.Get("userData"))
	classOf(v.Type).(placer).place(v, 0, geom.Identity())
	return v
}
