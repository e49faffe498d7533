package edit

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/decompose"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// covering is the hulls that a piece has become.
type covering struct {
	own     []*piece // that are named after it
	holding []*piece // those, and the hulls of other pieces that it shares
}

// decomposition is what decomposeAll has made.
type decomposition struct {
	of     map[*piece]covering
	buries func(geom.Vec) bool // whether a point is inside the pieces; nil if there are none
}

// decomposeAll covers the pieces whose kind is Hulls, on one budget. Unless they are kept apart, they may share hulls.
func decomposeAll(ctx context.Context, result *Result, pieces []*piece, o Options, apart bool) (*decomposition, error) {
	coverings := map[*piece]covering{}
	var covered []*piece
	var meshes []geom.Mesh
	for _, p := range pieces {
		switch {
		case p.kind != scene.Hulls:
		case p.mesh.Area() == 0:
			only := []*piece{hullPiece(p, 0, p.mesh.Vertices)}
			coverings[p] = covering{own: only, holding: only}
		default:
			covered = append(covered, p)
			meshes = append(meshes, p.mesh)
		}
	}
	needed := len(coverings) + min(len(covered), 1)
	if apart {
		needed = len(coverings) + len(covered)
	}
	if needed > o.MaxHulls {
		result.warn("each of the %d objects needs a hull, which is more than the %d of the option MaxHulls; join objects, or raise it", needed, o.MaxHulls)
	}
	if len(covered) == 0 {
		return &decomposition{of: coverings}, nil
	}
	found, err := decompose.Cover(ctx, meshes, decompose.Options{MaxHulls: max(o.MaxHulls-len(coverings), 1), MaxError: o.MaxError, Apart: apart})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, refuse("%s: %w", words.List(namesOf(covered)), err)
	}
	made := make([]*piece, len(found.Hulls))
	for i, h := range found.Hulls {
		owner := covered[h.Objects[0]]
		made[i] = hullPiece(owner, len(coverings[owner].own), h.Points)
		for _, object := range h.Objects {
			c := coverings[covered[object]]
			c.holding = append(c.holding, made[i])
			if covered[object] == owner {
				c.own = append(c.own, made[i])
			}
			coverings[covered[object]] = c
		}
	}
	paintHulls(covered, coverings)
	result.reportHulls(found, covered, coverings, o)
	return &decomposition{of: coverings, buries: found.Buries}, nil
}

func namesOf(pieces []*piece) (names []string) {
	for _, p := range pieces {
		names = append(names, p.name)
	}
	return names
}

// reportHulls says where the hulls fall short of the model, or of what was asked.
func (r *Result) reportHulls(found *decompose.Result, covered []*piece, coverings map[*piece]covering, o Options) {
	budget := words.Count(o.MaxHulls, "hull")
	if found.Error > 0 {
		r.warn("%s can't stay within an error of %s: the collision lies up to %s from the model; raise the option MaxHulls or the option MaxError",
			budget, words.Length(o.MaxError), words.Length(found.Error))
	}
	if at := found.Blocked; at != nil {
		r.hint("With %s, a passage that a person fits through is blocked near x %.1f, y %.1f, z %.1f; raise the option MaxHulls if it must be open.",
			budget, at.X, at.Y, at.Z)
	}
	guests := slices.DeleteFunc(slices.Clone(covered), func(p *piece) bool { return len(coverings[p].own) > 0 })
	if len(guests) > 0 {
		r.hint("To stay within %s, the hulls of other objects also cover %s.", budget, words.List(namesOf(guests)))
	}
	if o.MaxError > 0 && o.Radius == nil && covered[0].radius > 0 {
		r.hint("The error is that of the hulls, and their convex radius of %s lies outside them; the option Radius=0 removes it.", words.Length(covered[0].radius))
	}
}

// paintHulls gives each hull the surface that covers most of the faces in it, and each whole piece that which covers most of it.
func paintHulls(wholes []*piece, coverings map[*piece]covering) {
	const allSamples, fewestSamples = 20_000, 200
	total := 0.0
	for _, whole := range wholes {
		total += whole.mesh.Area()
	}
	solids := map[*piece]convexSolid{}
	covered := map[*piece]areas{}
	for _, whole := range wholes {
		// The faces lie on the hulls, where rounding decides whether they are in.
		margin := whole.mesh.Bounds().Diagonal() / 1000
		for _, h := range coverings[whole].own {
			// Points that are finite and thickened have a hull.
			outside, _ := hull.Rough(hull.Thicken(h.mesh.Vertices, margin), hull.Rounding(h.mesh.Vertices))
			solids[h] = newConvexSolid(outside, margin)
			covered[h] = areas{}
		}
	}
	for _, whole := range wholes {
		area := whole.mesh.Area()
		samples := max(int(allSamples*area/total), fewestSamples)
		overall := areas{}
		sample(whole.mesh, samples, func(triangle int, p geom.Vec) {
			surface := withoutFilter(*cmp.Or(whole.paint.stated(triangle), &whole.fallback))
			overall[surface]++
			for _, h := range coverings[whole].holding {
				if solids[h].depth(p) > 0 {
					covered[h][surface] += area / float64(samples)
				}
			}
		})
		whole.surface = overall.largest(whole.surface)
	}
	for _, whole := range wholes {
		for _, h := range coverings[whole].own {
			h.surface = covered[h].largest(whole.surface)
		}
	}
}

// hullPiece returns one hull of a decomposed piece.
func hullPiece(whole *piece, index int, points []geom.Vec) *piece {
	p := &piece{
		name:    whole.name + " part " + strconv.Itoa(index+1),
		source:  whole.source,
		kind:    scene.Hull,
		mesh:    geom.Mesh{Vertices: points},
		surface: whole.surface,
		radius:  whole.radius,
	}
	if index == 0 {
		p.remark = whole.remark
	}
	return p
}
