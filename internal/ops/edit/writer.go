package edit

import (
	"errors"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// writer turns pieces into shapes.
type writer struct {
	editor    *shape.Editor
	precision float64 // of the coordinates that it is given
}

// from says which object the editor's warnings of the source are about, until the function that it returns is called.
func (w writer) from(p *piece) (done func()) {
	w.editor.Source = shape.Source{Path: p.source, Object: p.name}
	return func() { w.editor.Source = shape.Source{} }
}

// warn records a warning about a piece as its model has it.
func (w writer) warn(p *piece, format string, args ...any) {
	defer w.from(p)()
	w.editor.WarnOfSource(format, args...)
}

// put writes a piece into a leaf, and says what it became.
func (w writer) put(n *shape.Node, p *piece) (string, error) {
	defer w.from(p)()
	became, err := w.putShape(n, p)
	if p.remark != "" {
		became += "; " + p.remark
	}
	return became, err
}

func (w writer) putShape(n *shape.Node, p *piece) (string, error) {
	if p.kind == scene.Mesh {
		if len(p.mesh.Triangles) == 0 {
			return "", refuse("it has no faces, and a mesh needs some; add faces, or name it as a hull")
		}
		if err := w.editor.Unwrap(n); err != nil {
			return "", err
		}
	}
	toLocal := n.World.Inverse()
	if !toLocal.Finite() {
		return "", refuse("the file places it with a scale of zero, so no edit can be put back; leave this shape as it is")
	}
	local := p.meshUnder(toLocal)
	inShape := writer{editor: w.editor, precision: w.precision * toLocal.Stretch()}
	switch p.kind {
	case scene.Mesh:
		return inShape.putMesh(n, p, local)
	case scene.Hull:
		return inShape.putHull(n, p, local, p.radius)
	}
	return inShape.putPrimitive(n, p, local)
}

func (w writer) putMesh(n *shape.Node, p *piece, local geom.Mesh) (string, error) {
	built, err := w.editor.PutMesh(n, shape.Triangles{Mesh: local, Surfaces: p.surfaces}, p.radius)
	if err != nil {
		return "", err
	}
	return "a mesh of " + words.Count(built.Triangles, "triangle"), nil
}

func (w writer) putHull(n *shape.Node, p *piece, local geom.Mesh, radius float64) (string, error) {
	h, err := w.hullOf(local.Vertices)
	if err != nil {
		return "", err
	}
	depth := h.Depth(local) * n.World.Stretch()
	if depth > max(w.editor.Tolerance, 2*w.precision) {
		w.editor.WarnOfSource("it is concave, and lies up to %s inside its hull; split it into convex parts if that matters", words.Length(depth))
	}
	written, err := w.editor.PutConvex(n, shape.Convex{Kind: scene.Hull, Hull: h, Radius: radius, Surface: p.surface})
	if err != nil {
		return "", err
	}
	if !written {
		return "", refuse("%w for a hull here; name it as a kind of shape that the file has, or start from a file that has a hull", object.ErrNoClass)
	}
	return "a hull of " + words.Count(len(h.Vertices), "vertex"), nil
}

// thinnest returns the thickness that a flat shape is given.
func (w writer) thinnest() float64 { return min(w.editor.Tolerance, DefaultTolerance) }

// hullOf returns a hull that the engine takes, and warns of what that cost.
func (w writer) hullOf(points []geom.Vec) (*hull.Hull, error) {
	rounding := max(hull.Rounding(points), w.precision/4)
	h, err := hull.Within(points, rounding)
	if errors.Is(err, hull.ErrFlat) {
		thickness := max(w.thinnest(), 8*rounding)
		w.editor.WarnOfSource("it is flat, so its hull is made %s thick", words.Length(thickness))
		h, err = hull.Of(hull.Thicken(points, thickness))
	}
	if err != nil {
		return nil, fault.Mark(fault.ErrRefused, err)
	}
	reduced, lost := h.Reduce(hull.Limits{Vertices: shape.MaxHullVertices})
	if len(reduced.Vertices) < len(h.Vertices) {
		w.editor.WarnOfSource("its hull has %d vertices, so it is reduced to %d, which leaves out up to %s", len(h.Vertices), len(reduced.Vertices), words.Length(lost))
	}
	return reduced, nil
}

// join adds to a mesh piece the triangles of the shape that another piece would become.
func (w writer) join(p, other *piece) error {
	if other.kind == scene.Mesh {
		p.mesh.Append(other.mesh)
		p.surfaces = append(p.surfaces, other.surfaces...)
		return nil
	}
	outside, err := w.outsideOf(other)
	if err != nil {
		return err
	}
	p.mesh.Append(outside)
	p.surfaces = append(p.surfaces, slices.Repeat([]scene.Surface{other.surface}, len(outside.Triangles))...)
	return nil
}

// outsideOf returns the triangles of the convex shape that a piece would become.
func (w writer) outsideOf(p *piece) (geom.Mesh, error) {
	if p.kind == scene.Hull {
		defer w.from(p)()
		h, err := w.hullOf(p.mesh.Vertices)
		if err != nil {
			return geom.Mesh{}, err
		}
		return h.Mesh(), nil
	}
	if p.kindChosen {
		return w.fit(p.kind, p.mesh.Vertices).solid.Mesh(), nil
	}
	return p.mesh, nil
}
