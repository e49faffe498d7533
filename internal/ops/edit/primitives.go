package edit

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// solid is a box, sphere, capsule or cylinder.
type solid interface {
	Mesh() geom.Mesh
	Misfit(points []geom.Vec) float64
}

// fitted is a primitive around some points.
type fitted struct {
	convex shape.Convex
	solid  solid
	size   string // in words
}

// putPrimitive writes a box, sphere, capsule or cylinder, or else a hull.
func (w writer) putPrimitive(n *shape.Node, p *piece, local geom.Mesh) (string, error) {
	f := w.fit(p.kind, local.Vertices)
	misfit := f.solid.Misfit(local.Vertices)
	fits := misfit <= max(w.editor.Tolerance, 4*w.precision)
	if !fits && p.kind == scene.Capsule {
		if stretched, ok := w.fitStretchedCapsule(local.Vertices); ok {
			f = stretched
			fits = true
		}
	}
	if !fits && !p.kindChosen {
		return w.putHullInstead(n, p, local, fmt.Sprintf("it is %s from being a %s", words.Length(misfit), p.kind))
	}
	if !fits {
		w.editor.WarnOfSource("the %s that is fitted around it lies up to %s from its hull", p.kind, words.Length(misfit))
		local = f.solid.Mesh()
	}
	f.convex.Radius = p.radius
	f.convex.Surface = p.surface
	written, err := w.editor.PutConvex(n, f.convex)
	if err != nil {
		return "", err
	}
	if written {
		return fmt.Sprintf("a %s %s", p.kind, f.size), nil
	}
	if w.editor.Holds(n, p.kind) {
		return w.putHullInstead(n, p, local, "this file has no class that could move a "+string(p.kind))
	}
	return w.putHullInstead(n, p, local, "this file has no class for a "+string(p.kind))
}

func (w writer) putHullInstead(n *shape.Node, p *piece, local geom.Mesh, why string) (string, error) {
	radius := p.radius
	if isRound(p.kind) {
		radius = p.hullRadius
	}
	detail, err := w.putHull(n, p, local, radius)
	if err != nil {
		return "", err
	}
	return detail + ", since " + why, nil
}

// fit returns the primitive of some kind around points. No size is left at zero.
func (w writer) fit(kind scene.Kind, points []geom.Vec) fitted {
	least := w.thinnest() / 2
	switch kind {
	case scene.Box:
		return w.fitBox(points, least)
	case scene.Sphere:
		return w.fitSphere(points, least)
	case scene.Capsule:
		return fittedCapsule(primitive.FitCapsule(points), least)
	}
	return fitCylinder(points, least)
}

func (w writer) fitBox(points []geom.Vec, least float64) fitted {
	box := primitive.FitBox(points)
	box.Half = geom.Max(box.Half, geom.Splat(least))
	box.Frame = w.withoutRounding(box.Frame, r3.Norm(box.Half))
	size := fmt.Sprintf("of %s x %s x %s", words.Length(2*box.Half.X), words.Length(2*box.Half.Y), words.Length(2*box.Half.Z))
	return fitted{convex: shape.Convex{Kind: scene.Box, Box: box}, solid: box, size: size}
}

func (w writer) fitSphere(points []geom.Vec, least float64) fitted {
	sphere := primitive.FitSphere(points)
	sphere.Center = w.withoutRounding(geom.Translation(sphere.Center), 0).T
	sphere.Radius = max(sphere.Radius, least)
	return fitted{convex: shape.Convex{Kind: scene.Sphere, Sphere: sphere}, solid: sphere, size: "of radius " + words.Length(sphere.Radius)}
}

// fitStretchedCapsule serves a capsule that was made longer or thicker, which leaves its ends oval.
func (w writer) fitStretchedCapsule(points []geom.Vec) (fitted, bool) {
	// Pushing vertices out along their normals, or scaling along an axis that is nearly the capsule's, is this far off.
	const partOfRadius = 0.02
	capsule, misfit := primitive.FitStretchedCapsule(points)
	f := fittedCapsule(capsule, w.thinnest()/2)
	f.size += ", with its ends made round again"
	return f, misfit <= max(w.editor.Tolerance, 4*w.precision, partOfRadius*capsule.Radius)
}

func fittedCapsule(capsule primitive.Capsule, least float64) fitted {
	capsule.B = apart(capsule.A, capsule.B, least)
	capsule.Radius = max(capsule.Radius, least)
	size := roundSize(capsule.Radius, geom.Distance(capsule.A, capsule.B)+2*capsule.Radius)
	return fitted{convex: shape.Convex{Kind: scene.Capsule, Capsule: capsule}, solid: capsule, size: size}
}

func fitCylinder(points []geom.Vec, least float64) fitted {
	cylinder := primitive.FitCylinder(points)
	if cylinder.A == cylinder.B {
		// A disc's ends are one point, so its axis has to come from the points.
		cylinder = primitive.FitCylinder(hull.Thicken(points, 2*least))
	}
	cylinder.B = apart(cylinder.A, cylinder.B, least)
	cylinder.Radius = max(cylinder.Radius, least)
	size := roundSize(cylinder.Radius, geom.Distance(cylinder.A, cylinder.B))
	return fitted{convex: shape.Convex{Kind: scene.Cylinder, Cylinder: cylinder}, solid: cylinder, size: size}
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

// withoutRounding drops from a frame a turn or a move that is only rounding, so that no transform shape is added for it.
func (w writer) withoutRounding(frame geom.Affine, reach float64) geom.Affine {
	turn := max(geom.Distance(frame.X, geom.V(1, 0, 0)), geom.Distance(frame.Y, geom.V(0, 1, 0)))
	if turn*reach <= 2*w.precision {
		frame = geom.Translation(frame.T)
	}
	if geom.Largest(frame.T) <= w.precision {
		frame.T = geom.Vec{}
	}
	return frame
}
