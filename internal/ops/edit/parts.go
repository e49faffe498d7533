package edit

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// part is one object of a build's source, with the kind that it gets.
type part struct {
	name    string
	mesh    geom.Mesh
	kind    scene.Kind
	stated  []*scene.Surface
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
	for _, source := range sources {
		model := source.Model
		if source.File != nil {
			model, err = modelOf(source.File, b.options.RawAxes, b.result)
			if err != nil {
				return nil, err
			}
		}
		objects, err := chosen.objectsOf(model)
		if err != nil {
			return nil, err
		}
		for _, o := range objects {
			p := &part{name: cmp.Or(o.Name, "the model"), mesh: o.Mesh, kind: b.kindFor(o.Name), stated: statedSurfaces(o, surfaces.surfaceOf)}
			if source.File != nil {
				b.carry(p, source.File.Scene)
			}
			if len(sources) > 1 {
				p.name += " of " + filepath.Base(model.Path)
			}
			parts = append(parts, p)
		}
	}
	chosen.warnOfUnusedPatterns()
	surfaces.warnOfUnusedRules(b.result)
	return parts, nil
}

// carry ties a part to the shape that it was in a collision file, if it can keep its kind.
func (b *building) carry(p *part, from *scene.Scene) {
	name, _ := scene.ParseObjectName(p.name)
	if p.kind != name.Kind {
		return
	}
	if p.kind == scene.Mesh && b.options.As == "" && b.donor.moves() {
		p.kind = Hulls
		b.result.leaveBehind("meshes: the donor moves, so they became hulls; the option As=mesh keeps them")
		return
	}
	p.carried = from.Shapes[name.Number].Geometry
}

var kindInName = regexp.MustCompile(`(?i)(?:^|[^a-z])(mesh|hulls|hull|box|sphere|capsule|cylinder)(?:$|[^a-z])`)

func (b *building) kindFor(name string) scene.Kind {
	if b.options.As != "" {
		return b.options.As
	}
	if m := kindInName.FindStringSubmatch(name); m != nil {
		return scene.Kind(strings.ToLower(m[1]))
	}
	return b.donor.usualKind()
}

// piecesOf turns the parts into the pieces that become shapes, in the same order.
func (b *building) piecesOf(ctx context.Context, parts []*part, size float64) ([]*piece, error) {
	var whole []*piece
	for _, p := range parts {
		whole = append(whole, b.pieceOf(p, size))
	}
	hullsOf, err := decomposeAll(ctx, b.result, whole, b.options.MaxHulls)
	if err != nil {
		return nil, err
	}
	var pieces []*piece
	for _, p := range whole {
		if p.kind == Hulls {
			pieces = append(pieces, hullsOf[p]...)
		} else {
			pieces = append(pieces, p)
		}
	}
	return pieces, nil
}

// pieceOf gives a part its surfaces and its convex radius. Size is that of the whole model.
func (b *building) pieceOf(p *part, size float64) *piece {
	made := &piece{name: p.name, kind: p.kind, mesh: p.mesh, kindChosen: p.carried == nil}
	if p.kind == scene.Mesh {
		made.surfaces = completed(p.stated, b.meshSurface)
		made.radius = b.donor.meshRadius()
	} else {
		made.surface = withoutFilter(statedAreas(p.mesh, p.stated).largest(b.convexSurface))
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
