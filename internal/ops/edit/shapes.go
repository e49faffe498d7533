package edit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// changeShapes replaces shapes first, so that new parts copy their new settings, and removes last, so that new parts have a neighbour.
func (in *injection) changeShapes(ctx context.Context, plans []*plan) error {
	if slices.ContainsFunc(plans, (*plan).changesAnything) {
		in.changed = true
	}
	for _, step := range []func(*plan) error{in.replace, in.addParts, in.remove} {
		for done, p := range plans {
			if err := ctx.Err(); err != nil {
				return err
			}
			if p.changesAnything() {
				progress.Report(ctx, "shapes", done, len(plans))
			}
			if err := step(p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (in *injection) replace(p *plan) error {
	name := p.node.Name()
	old := p.node.Scene.Shape
	return in.editor.About(p.node, func() error {
		switch {
		case p.removed:
		case p.own == nil && in.faceless[old.Number]:
			in.result.note(name, Kept, "it has no faces in the model")
		case p.own == nil && (in.options.Prune || in.options.PruneBodies && in.lacksAllShapes(old.Body)):
			in.editor.Warn("not in the model, but kept, because a body is never left empty; %s", in.howToRemove(old.Body))
			in.result.note(name, Kept, "its body would be empty")
		case p.own == nil:
			in.result.note(name, Kept, "not in the model; the option Prune removes it")
		case p.own.same:
			in.result.Unchanged++
		case p.own.sameSolid:
			in.result.note(name, Retagged, old.Surfaces[0].Name()+" to "+p.own.piece.surface.Name())
			return in.editor.SetSurface(p.node, p.own.piece.surface)
		default:
			became, err := in.write(p.node, p.own)
			in.result.note(name, Reshaped, fmt.Sprintf("was %s, is %s%s", describe(old.Geometry), became, shifted(old.Bounds(), p.own.object.Bounds())))
			return err
		}
		return nil
	})
}

func (in *injection) addParts(p *plan) error {
	for _, c := range p.beside {
		var n *shape.Node
		err := in.editor.About(p.node, func() (err error) {
			n, err = in.editor.Add(p.node, c.piece.name)
			return err
		})
		if err != nil {
			return err
		}
		in.result.Renumbered = true
		if err := in.writeNew(n, c, "beside "+p.node.Name()); err != nil {
			return err
		}
	}
	return nil
}

// writeNew puts a candidate into a leaf that was made for it.
func (in *injection) writeNew(n *shape.Node, c *candidate, where string) error {
	// The new part has its parent's space, not its neighbour's.
	c.piece.unmoved = nil
	return in.editor.About(n, func() error {
		became, err := in.write(n, c)
		if c.reports() {
			what, remarks, _ := strings.Cut(became, ";")
			in.result.note(c.objectName(), Added, strings.TrimSuffix(what+", "+where+";"+remarks, ";"))
		}
		return err
	})
}

// lacksAllShapes reports whether the model has no shape of a body.
func (in *injection) lacksAllShapes(body *scene.Body) bool {
	return body != nil && !slices.ContainsFunc(in.document.Scene.Shapes, func(s *scene.Shape) bool {
		return s.Body != nil && s.Body.Number == body.Number && len(in.claims[s.Number]) > 0
	})
}

func (in *injection) howToRemove(body *scene.Body) string {
	if in.nodeOfBody(body) != nil {
		return "to remove the body, delete its empty too, and use the option PruneBodies"
	}
	return "the option PruneBodies removes whole bodies"
}

func (in *injection) remove(p *plan) error {
	if !p.removed {
		return nil
	}
	in.result.note(p.node.Name(), Removed, "not in the model")
	in.result.Renumbered = true
	return in.editor.About(p.node, func() error { return in.editor.Remove(p.node) })
}

// write puts a candidate into a leaf, and says what it became.
func (in *injection) write(n *shape.Node, c *candidate) (string, error) {
	if c.insideOut {
		in.writer.warn(c.piece, insideOutWarning)
	}
	if c.mixed {
		in.writer.warn(c.piece, "a convex shape has one surface, so it takes the one that covers most of it")
	}
	if c.piece.kind == scene.Mesh && n.Body != nil && n.Body.Motion == scene.Dynamic && !c.besideMesh {
		in.writer.warn(c.piece, movingMeshWarning, "name it like hulls_3 to get convex hulls")
	}
	became, err := in.writer.put(n, c.piece)
	if c.hullCount > 1 {
		became = words.Count(c.hullCount, "hull")
		if c.piece.remark != "" {
			became += "; " + c.piece.remark
		}
	}
	if c.inherited > 0 {
		became += fmt.Sprintf("; %s without a surface_ material took that of the nearest old one", words.Count(c.inherited, "face"))
	}
	return became, err
}

// shifted says how far a shape's box moved, where that would be seen.
func shifted(was, is geom.Box) string {
	most := max(geom.Largest(r3.Sub(was.Min, is.Min)), geom.Largest(r3.Sub(was.Max, is.Max)))
	if most >= DefaultTolerance && !was.Empty() {
		return "; its bounds moved by up to " + words.Length(most)
	}
	return ""
}

func describe(g *scene.Geometry) string {
	switch g.Kind {
	case scene.Mesh:
		return "a mesh of " + words.Count(len(g.Triangles), "triangle")
	case scene.Hull:
		return "a hull of " + words.Count(len(g.Vertices), "vertex")
	}
	return "a " + string(g.Kind)
}
