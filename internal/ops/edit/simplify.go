package edit

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/simplify"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Simplification is what the options MaxTriangles and MaxError made of the meshes.
type Simplification struct {
	Before, After   int     // triangles
	Strays          float64 // the share of stray rays
	Buried, Clutter int     // parts that were dropped whole
}

const (
	// heavyTriangles is the number of triangles from which a report says that they could be fewer.
	heavyTriangles = 10000
	// manyStrays is the share of stray rays from which a report says that the budget is too small.
	manyStrays = 1.0 / 3
	// roundingShare is the most of MaxError that goes to the rounding of vertices in the file.
	roundingShare = 1.0 / 16
	// gridSteps is the least number of steps along a side of the finest grid that a file stores a mesh on.
	gridSteps = 1 << 20
)

func (o Options) simplifies() bool { return o.MaxTriangles > 0 || o.MaxError > 0 }

func (o Options) checkSimplification() error {
	if o.MaxTriangles < 0 {
		return badOption("the most triangles must be a positive number, not %d", o.MaxTriangles)
	}
	if o.MaxError != 0 && !isPositive(o.MaxError) {
		return badOption("the largest error must be a positive number of metres, not %g", o.MaxError)
	}
	return nil
}

// vertexTolerance returns how far the file's rounding may move a vertex, which must be well within MaxError.
func (o Options) vertexTolerance() float64 {
	if o.MaxError > 0 {
		return min(o.Tolerance, roundingShare*o.MaxError)
	}
	return o.Tolerance
}

// simplifyPlans simplifies all meshes of an inject's model, also those that it holds as they were.
func (in *injection) simplifyPlans(ctx context.Context, plans []*plan) error {
	var pieces []*piece
	candidateOf := map[*piece]*candidate{}
	for _, p := range plans {
		if in.options.simplifies() {
			p.mergeNewMeshes()
		}
		for _, c := range p.candidates() {
			if in.options.simplifies() || c != p.own || !c.same {
				pieces = append(pieces, c.piece)
				candidateOf[c.piece] = c
			}
		}
	}
	changed, touchable, err := simplifyPieces(ctx, in.result, pieces, in.options.Options)
	if err != nil || in.result.Simplified == nil {
		return err
	}
	for _, p := range changed {
		candidateOf[p].rewrite()
	}
	var shapes []*scene.Shape
	for _, p := range meshesAmong(pieces) {
		shapes = append(shapes, &scene.Shape{World: geom.Identity(), Geometry: &scene.Geometry{Kind: scene.Mesh, Mesh: p.mesh}})
	}
	in.result.Fit = measureFit(touchable, shapes, false, nil)
	return nil
}

func meshesAmong(pieces []*piece) []*piece {
	return slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return p.kind != scene.Mesh })
}

// simplifyPieces simplifies the meshes among some pieces on one budget, if the options ask for that, and completes the result.
// It returns the pieces that have changed, and what could be touched of all the meshes.
func simplifyPieces(ctx context.Context, result *Result, pieces []*piece, o Options) (changed []*piece, touchable geom.Mesh, err error) {
	pieces = meshesAmong(pieces)
	if !o.simplifies() {
		result.hintAtWeight(pieces)
		return nil, geom.Mesh{}, nil
	}
	if len(pieces) == 0 {
		if o.MaxTriangles > 0 {
			result.warn("the option MaxTriangles has no effect, since no object becomes a mesh")
		}
		return nil, geom.Mesh{}, nil
	}
	meshes, surfaces := numberSurfaces(pieces)
	outcome, err := simplify.Simplify(ctx, meshes, simplifyOptions(pieces, o))
	if err != nil {
		return nil, geom.Mesh{}, err
	}
	done := &Simplification{Before: simplify.Triangles(meshes), Strays: outcome.Strays, Buried: outcome.Buried, Clutter: outcome.Clutter}
	for i, p := range pieces {
		if lighter := outcome.Meshes[i]; len(lighter.Geometry.Triangles) < len(p.mesh.Triangles) {
			p.takeSimplified(lighter, surfaces)
			changed = append(changed, p)
		}
		done.After += len(p.mesh.Triangles)
	}
	result.Simplified = done
	if outcome.Cramped {
		result.hint("The budget is too small for every floor, stair, wall and railing; look at where people walk, or raise the option MaxTriangles.")
	}
	result.warnOfLimits(pieces, o)
	return changed, outcome.Touchable, nil
}

// numberSurfaces returns the pieces as the simplifier takes them, and the surface that each of its numbers stands for.
func numberSurfaces(pieces []*piece) (meshes []simplify.Mesh, surfaces []scene.Surface) {
	numbers := map[scene.Surface]uint32{}
	for _, p := range pieces {
		m := simplify.Mesh{Geometry: p.mesh, Surfaces: make([]uint32, len(p.surfaces))}
		for face, surface := range p.surfaces {
			if _, known := numbers[surface]; !known {
				numbers[surface] = uint32(len(surfaces))
				surfaces = append(surfaces, surface)
			}
			m.Surfaces[face] = numbers[surface]
		}
		meshes = append(meshes, m)
	}
	return meshes, surfaces
}

// simplifyOptions leaves room within MaxError for the rounding of the file that is written.
func simplifyOptions(pieces []*piece, o Options) simplify.Options {
	options := simplify.Options{MaxTriangles: o.MaxTriangles}
	if o.MaxError == 0 {
		return options
	}
	rounding := o.vertexTolerance()
	for _, p := range pieces {
		box := p.mesh.Bounds()
		rounding = max(rounding, box.Diagonal()/gridSteps+box.Reach()*0x1p-23)
	}
	// Where rounding takes it all, the mesh builder says how far it moved a vertex.
	options.MaxError = math.Max(o.MaxError-rounding, roundingShare*o.MaxError)
	return options
}

func (p *piece) takeSimplified(m simplify.Mesh, surfaces []scene.Surface) {
	p.mesh = m.Geometry
	p.unmoved = nil
	p.surfaces = make([]scene.Surface, len(m.Surfaces))
	for face, number := range m.Surfaces {
		p.surfaces[face] = surfaces[number]
	}
}

func (r *Result) hint(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *Result) hintAtWeight(meshes []*piece) {
	triangles := 0
	for _, p := range meshes {
		triangles += len(p.mesh.Triangles)
	}
	if triangles >= heavyTriangles {
		r.hint("%s are heavy for a game; the option MaxTriangles or the option MaxError makes them fewer.", words.Count(triangles, "triangle"))
	}
}

// warnOfLimits says where the simplified meshes fall short of what was asked.
func (r *Result) warnOfLimits(meshes []*piece, o Options) {
	done := r.Simplified
	missed := o.MaxTriangles > 0 && done.After > o.MaxTriangles
	switch {
	case missed && o.MaxError > 0:
		r.warn("the budget of %s can't be met within an error of %s, which takes %d; raise the option MaxTriangles or the option MaxError",
			words.Count(o.MaxTriangles, "triangle"), words.Length(o.MaxError), done.After)
	case missed:
		r.warn("the budget of %s can't be met: it takes %d to keep every mesh, its main floors and walls, and its openings; raise the option MaxTriangles",
			words.Count(o.MaxTriangles, "triangle"), done.After)
	case o.MaxError == 0 && done.Strays >= manyStrays:
		r.hint("With so many stray rays the collision is only a rough likeness; raise the option MaxTriangles.")
	}
	radius := 0.0
	for _, p := range meshes {
		radius = max(radius, p.radius)
	}
	if o.MaxError > 0 && o.Radius == nil && radius > 0 {
		r.hint("The error is that of the triangles, and the mesh's convex radius of %s lies outside them; the option Radius=0 removes it.", words.Length(radius))
	}
}

// simplify makes a build's meshes lighter, if the options ask for that.
func (b *building) simplify(ctx context.Context, pieces []*piece) (err error) {
	_, b.touchable, err = simplifyPieces(ctx, b.result, pieces, b.options.Options)
	return err
}

// fitModel returns what a build's fit is measured against: the whole model, but for what simplification found buried.
func (b *building) fitModel(parts []*part) geom.Mesh {
	simplified := b.result.Simplified != nil
	var meshes []geom.Mesh
	if simplified {
		meshes = append(meshes, b.touchable)
	}
	for _, p := range parts {
		if !simplified || p.kind != scene.Mesh {
			meshes = append(meshes, p.mesh)
		}
	}
	return geom.Joined(meshes...)
}
