package edit

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// part is one object of a build's source, with the kind that it gets.
type part struct {
	name    string
	source  string // the path of its file
	mesh    geom.Mesh
	kind    scene.Kind
	remark  string // on the kind
	paint   paint
	carried *scene.Geometry // what it was in a collision file, if it keeps its kind
}

// partsOf returns the objects of all sources, in order.
func (b *building) partsOf(sources []Source) ([]*part, error) {
	surfaces, err := newSurfaceMap(b.options.Surfaces)
	if err != nil {
		return nil, err
	}
	chosen := newSelection(b.result, b.options.Options)
	var parts []*part
	var paths, inheriting []string
	for _, source := range sources {
		model := source.Model
		if source.File != nil {
			model, err = modelOf(source.File, b.options.RawAxes, b.result)
			if err != nil {
				return nil, err
			}
		}
		paths = append(paths, model.Path)
		objects, err := chosen.objectsOf(model)
		if err != nil {
			return nil, err
		}
		for _, o := range objects {
			p := b.partOf(o, model.Path, source.File)
			if p == nil {
				continue
			}
			p.paint = paintOf(o, surfaces)
			// Other programs mean this, and Blender does it to an object without a material.
			if o.InheritsMaterial && len(o.Triangles) > 0 && p.paint.stated(0) != nil {
				inheriting = append(inheriting, fmt.Sprintf("%s (%s)", p.name, p.paint.stated(0).Name()))
			}
			if len(sources) > 1 {
				p.name += " of " + filepath.Base(model.Path)
			}
			parts = append(parts, p)
		}
	}
	if len(parts) == 0 {
		return nil, refuseNoObjects(words.List(paths))
	}
	if inheriting != nil {
		b.result.Notes = append(b.result.Notes, "In an OBJ, an object that names no material has that of the one before it: "+words.List(inheriting)+".")
	}
	chosen.warnOfUnusedPatterns(words.List(paths))
	surfaces.warnOfUnusedRules(b.result, words.List(paths))
	return parts, nil
}

// partOf chooses an object's kind. It returns nil for one that can't have it. From is nil unless the source is a collision file.
func (b *building) partOf(o *scene.Object, source string, from *document.Document) *part {
	p := &part{name: cmp.Or(o.Name, "the model"), source: source, mesh: o.Mesh, kind: b.options.As}
	if p.kind == "" {
		named := kindByName(o, b.donor.moves())
		p.kind = cmp.Or(named.kind, b.donor.usualKind())
		p.remark = named.remark
		if named.warning != "" {
			b.result.warnOfSource(source, "%s", named.warning)
		}
	}
	if from != nil {
		b.carry(p, from.Scene)
	}
	if p.kind == scene.Mesh && len(o.Triangles) == 0 {
		b.result.warnOfSource(source, "%s has no faces, so it is skipped; give it some, or name it as a hull", p.name)
		return nil
	}
	return p
}

// carry ties a part to the shape that it was in a collision file, if it can keep its kind.
func (b *building) carry(p *part, from *scene.Scene) {
	name, _ := scene.ParseObjectName(p.name)
	if p.kind != name.Kind {
		return
	}
	if p.kind == scene.Mesh && b.options.As == "" && b.donor.moves() {
		p.kind = scene.Hulls
		b.result.leaveBehind("meshes: the donor moves, so they became hulls; the option As=mesh keeps them")
		return
	}
	p.carried = from.Shapes[name.Number].Geometry
}

// piecesOf turns the parts into the pieces that become shapes, in the same order.
func (b *building) piecesOf(ctx context.Context, parts []*part, size float64) ([]*piece, error) {
	var whole []*piece
	for _, p := range parts {
		whole = append(whole, b.pieceOf(p, size))
	}
	const apart = false
	hulled, err := decomposeAll(ctx, b.result, whole, b.options.Options, apart)
	if err != nil {
		return nil, err
	}
	b.buries = hulled.buries
	var pieces []*piece
	for _, p := range whole {
		b.tally.count(p, hulled.of[p].holding)
		if p.kind == scene.Hulls {
			pieces = append(pieces, hulled.of[p].own...)
		} else {
			pieces = append(pieces, p)
		}
	}
	return pieces, nil
}

// pieceOf gives a part its surfaces and its convex radius. Size is that of the whole model.
func (b *building) pieceOf(p *part, size float64) *piece {
	made := &piece{name: p.name, source: p.source, kind: p.kind, mesh: p.mesh, paint: p.paint, remark: p.remark, kindChosen: p.carried == nil}
	if p.kind == scene.Mesh {
		made.fallback = b.meshSurface
		made.surfaces = p.paint.completed(b.meshSurface)
		made.radius = b.donor.meshRadius()
	} else {
		made.fallback = b.convexSurface
		made.surface = withoutFilter(p.paint.statedAreas(p.mesh).largest(b.convexSurface))
		made.radius = b.donor.convexRadius(size)
	}
	switch {
	case b.options.Radius != nil:
		made.radius = *b.options.Radius
		made.hullRadius = *b.options.Radius
	case p.carried != nil:
		made.radius = p.carried.Radius * b.options.Scale
	}
	if p.kind == scene.Hull && p.carried == nil {
		// The fit that a build reports says how concave the object was.
		made.mesh.Triangles = nil
	}
	return made
}
