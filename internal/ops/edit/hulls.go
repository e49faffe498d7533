package edit

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/decompose"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// decomposeAll returns the hulls of each piece whose kind is Hulls. They are shared out by surface area,
// and the smallest piece goes first, so that the rest get what it doesn't need.
func decomposeAll(ctx context.Context, result *Result, pieces []*piece, maxHulls int) (map[*piece][]*piece, error) {
	pieces = slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return p.kind != scene.Hulls })
	if len(pieces) > maxHulls {
		result.warn("each of the %d objects needs a hull, which is more than the %d of the option MaxHulls; join objects, or raise it", len(pieces), maxHulls)
	}
	areaOf := map[*piece]float64{}
	areaLeft := 0.0
	for _, p := range pieces {
		areaOf[p] = p.mesh.Area()
		areaLeft += areaOf[p]
	}
	slices.SortStableFunc(pieces, func(a, b *piece) int { return cmp.Compare(areaOf[a], areaOf[b]) })

	hullsOf := map[*piece][]*piece{}
	spare := max(maxHulls-len(pieces), 0)
	for done, p := range pieces {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		progress.Report(ctx, "hulls", done, len(pieces))
		if areaOf[p] == 0 {
			hullsOf[p] = []*piece{hullPiece(p, 0, p.mesh.Vertices)}
			continue
		}
		share := min(spare, int(float64(spare)*areaOf[p]/areaLeft+0.5))
		hulls, err := decompose.Convex(p.mesh, 1+share)
		if err != nil {
			return nil, refuse("%s: %w", p.name, err)
		}
		for i, h := range hulls {
			hullsOf[p] = append(hullsOf[p], hullPiece(p, i, h.Vertices))
		}
		paintHulls(p, hullsOf[p], hulls)
		spare += 1 - len(hulls)
		areaLeft -= areaOf[p]
	}
	return hullsOf, nil
}

// paintHulls gives each hull the surface that covers most of the faces in it, and the whole piece that which covers most of all.
func paintHulls(whole *piece, pieces []*piece, hulls []*hull.Hull) {
	const samples = 20_000
	solids := make([]convexSolid, len(hulls))
	covered := make([]areas, len(hulls))
	// The faces lie on the hulls, where rounding decides whether they are in.
	margin := whole.mesh.Bounds().Diagonal() / 1000
	for i, h := range hulls {
		solids[i] = newConvexSolid(h.Mesh(), margin)
		covered[i] = areas{}
	}
	overall := areas{}
	sample(whole.mesh, samples, func(triangle int, p geom.Vec) {
		surface := withoutFilter(*cmp.Or(whole.paint.stated(triangle), &whole.fallback))
		overall[surface]++
		for i, solid := range solids {
			if solid.depth(p) > 0 {
				covered[i][surface]++
			}
		}
	})
	whole.surface = overall.largest(whole.surface)
	for i, p := range pieces {
		p.surface = covered[i].largest(whole.surface)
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
