package edit

import (
	"errors"
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// piece is geometry in the world that is to become one shape.
type piece struct {
	name string
	kind scene.Kind
	geom.Mesh
	surfaces []scene.Surface // a mesh's, for each triangle
	surface  scene.Surface   // a convex shape's
	radius   float64
	// bareRadius is the radius to use if a round piece becomes a hull. Its mesh has its full size, unlike a box's.
	bareRadius float64
	// insisted is set when the user named the kind, so a poor fit is no reason for a hull.
	insisted bool
	// steady gives, for vertices that the user left alone, their exact place in the shape's own space.
	steady map[int]geom.Vec
}

func isRound(kind scene.Kind) bool {
	return kind == scene.Sphere || kind == scene.Capsule || kind == scene.Cylinder
}

// writer turns pieces into shapes.
type writer struct {
	*shape.Editor
	precision float64 // of the pieces' coordinates
}

// put writes a piece into a leaf, and says what it became.
func (w writer) put(n *shape.Node, p *piece) (detail string) {
	if p.kind == scene.Mesh {
		if len(p.Triangles) == 0 {
			object.Fail("it has no faces, and a mesh needs some; add faces, or name it as a hull")
		}
		w.Unwrap(n)
	}
	toLocal := n.World.Inverse()
	if !toLocal.Finite() {
		object.Fail("the file places it with a scale of zero, so no edit can be put back; leave this shape as it is")
	}
	local := p.Transformed(toLocal)
	for i, exact := range p.steady {
		local.Vertices[i] = exact
	}
	w.precision *= toLocal.Stretch()
	switch p.kind {
	case scene.Mesh:
		built := w.PutMesh(n, shape.Triangles{Mesh: local, Surfaces: p.surfaces}, p.radius)
		return "a mesh of " + words.Count(built.Triangles, "triangle")
	case scene.Hull:
		return w.putHull(n, p, local, p.radius)
	}
	return w.putPrimitive(n, p, local)
}

// hullOf returns a hull that the engine takes, and warns of what that cost.
func (w writer) hullOf(points []geom.Vec) *hull.Hull {
	rounding := max(hull.Rounding(points), w.precision/4)
	h, err := hull.Within(points, rounding)
	if errors.Is(err, hull.ErrFlat) {
		thickness := max(min(w.Tolerance, DefaultTolerance), 8*rounding)
		w.Warn("it is flat, so its hull is made %s thick", words.Length(thickness))
		h, err = hull.Of(hull.Thicken(points, thickness))
	}
	if err != nil {
		object.Fail("%w", err)
	}
	reduced, lost := h.Reduce(hull.Limits{Vertices: shape.MaxHullVertices})
	if len(reduced.Vertices) < len(h.Vertices) {
		w.Warn("its hull has %d vertices, so it is reduced to %d, which leaves out up to %s", len(h.Vertices), len(reduced.Vertices), words.Length(lost))
	}
	return reduced
}

func (w writer) putHull(n *shape.Node, p *piece, local geom.Mesh, radius float64) string {
	h := w.hullOf(local.Vertices)
	if depth := h.Depth(local) * n.World.Stretch(); depth > max(w.Tolerance, 2*w.precision) {
		w.Warn("it is concave, and lies up to %s inside its hull; split it into convex parts if that matters", words.Length(depth))
	}
	if !w.PutConvex(n, shape.Convex{Kind: scene.Hull, Hull: h, Radius: radius, Surface: p.surface}) {
		object.Fail("%w for a hull here; keep it a mesh, or start from a file that has a hull", object.ErrNoClass)
	}
	return "a hull of " + words.Count(len(h.Vertices), "vertex")
}

// solid is a fitted box, sphere, capsule or cylinder.
type solid interface {
	Mesh() geom.Mesh
	Misfit(points []geom.Vec) float64
}

func (w writer) putPrimitive(n *shape.Node, p *piece, local geom.Mesh) string {
	c, fitted, size := w.fit(p.kind, local.Vertices)
	c.Radius, c.Surface = p.radius, p.surface
	hullRadius := p.radius
	if isRound(p.kind) {
		hullRadius = p.bareRadius
	}
	misfit := fitted.Misfit(local.Vertices)
	switch fits := misfit <= max(w.Tolerance, 4*w.precision); {
	case !fits && !p.insisted:
		return fmt.Sprintf("%s, since it is %s from being a %s", w.putHull(n, p, local, hullRadius), words.Length(misfit), p.kind)
	case !fits:
		w.Warn("the %s that is fitted around it lies up to %s from its hull", p.kind, words.Length(misfit))
		local = fitted.Mesh()
	}
	if w.PutConvex(n, c) {
		return fmt.Sprintf("a %s %s", p.kind, size)
	}
	why := "this file has no class for a " + string(p.kind)
	if w.Holds(n, p.kind) {
		why = "this file has no class that could move a " + string(p.kind)
	}
	return w.putHull(n, p, local, hullRadius) + ", since " + why
}

// fit returns the primitive of some kind around points, and its size in words. No size is left at zero.
func (w writer) fit(kind scene.Kind, points []geom.Vec) (c shape.Convex, fitted solid, size string) {
	c.Kind = kind
	least := min(w.Tolerance, DefaultTolerance) / 2
	switch kind {
	case scene.Box:
		c.Box = primitive.FitBox(points)
		c.Box.Half = geom.Max(c.Box.Half, geom.Splat(least))
		c.Box.Frame = w.settled(c.Box.Frame, r3.Norm(c.Box.Half))
		return c, c.Box, fmt.Sprintf("of %s x %s x %s", words.Length(2*c.Box.Half.X), words.Length(2*c.Box.Half.Y), words.Length(2*c.Box.Half.Z))
	case scene.Sphere:
		c.Sphere = primitive.FitSphere(points)
		c.Sphere.Center, c.Sphere.Radius = w.settled(geom.Translation(c.Sphere.Center), 0).T, max(c.Sphere.Radius, least)
		return c, c.Sphere, "of radius " + words.Length(c.Sphere.Radius)
	case scene.Capsule:
		c.Capsule = primitive.FitCapsule(points)
		c.Capsule.B, c.Capsule.Radius = apart(c.Capsule.A, c.Capsule.B, least), max(c.Capsule.Radius, least)
		return c, c.Capsule, roundSize(c.Capsule.Radius, geom.Distance(c.Capsule.A, c.Capsule.B)+2*c.Capsule.Radius)
	}
	c.Cylinder = primitive.FitCylinder(points)
	if c.Cylinder.A == c.Cylinder.B {
		// A disc's ends are one point, so its axis has to come from the points.
		c.Cylinder = primitive.FitCylinder(hull.Thicken(points, 2*least))
	}
	c.Cylinder.B, c.Cylinder.Radius = apart(c.Cylinder.A, c.Cylinder.B, least), max(c.Cylinder.Radius, least)
	return c, c.Cylinder, roundSize(c.Cylinder.Radius, geom.Distance(c.Cylinder.A, c.Cylinder.B))
}

// apart returns b, moved if it lies on a, since the engine divides by the length of an axis.
func apart(a, b geom.Vec, least float64) geom.Vec {
	if geom.Distance(a, b) < least {
		return r3.Add(a, geom.V(0, 0, least))
	}
	return b
}

func roundSize(radius, length float64) string {
	return fmt.Sprintf("of radius %s and length %s", words.Length(radius), words.Length(length))
}

// settled drops from a frame a turn or a move that is only rounding, so that no container is added for it.
func (w writer) settled(frame geom.Affine, reach float64) geom.Affine {
	if turn := max(geom.Distance(frame.X, geom.V(1, 0, 0)), geom.Distance(frame.Y, geom.V(0, 1, 0))); turn*reach <= 2*w.precision {
		frame = geom.Translation(frame.T)
	}
	if geom.Largest(frame.T) <= w.precision {
		frame.T = geom.Vec{}
	}
	return frame
}

// asTriangles returns the surface of the shape that a piece would become.
func (w writer) asTriangles(p *piece) shape.Triangles {
	mesh := p.Mesh
	switch p.kind {
	case scene.Mesh:
		return shape.Triangles{Mesh: mesh, Surfaces: p.surfaces}
	case scene.Hull:
		mesh = w.hullOf(p.Vertices).Mesh()
	default:
		if _, fitted, _ := w.fit(p.kind, p.Vertices); p.insisted {
			mesh = fitted.Mesh()
		}
	}
	t := shape.Triangles{Mesh: mesh, Surfaces: make([]scene.Surface, len(mesh.Triangles))}
	for i := range t.Surfaces {
		t.Surfaces[i] = p.surface
	}
	return t
}

// join adds another piece's triangles to a mesh piece.
func (w writer) join(p, other *piece) {
	t := w.asTriangles(other)
	p.Append(t.Mesh)
	p.surfaces = append(p.surfaces, t.Surfaces...)
}

// insideOut reports whether a mesh is closed and faces inward.
func insideOut(m geom.Mesh) bool {
	return m.Volume() < -1e-6*m.Area()*m.Bounds().Diagonal() && m.Welded().Closed()
}

const insideOutWarning = "it is closed and inside out; unless it is a room, flip its normals (in Blender: Mesh > Normals > Recalculate Outside)"
