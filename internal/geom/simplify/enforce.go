package simplify

import (
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/base/progress"
)

// roundsPerDepth is how many rounds pass before one more merge is taken back at a time, which keeps the rounds few.
const roundsPerDepth = 3

// enforce proves the bound for every face, in both directions, and takes back steps until the proof holds. That ends at the
// source at the latest. It returns the faces that are then left.
func (h *history) enforce(ctx context.Context, bound float64) (draft, error) {
	p := newProof(h.source, bound)
	var earlier draft
	for round := 0; ; round++ {
		progress.Report(ctx, "checking", round, 0)
		current := h.draft()
		parallel.All(
			func() { p.findBare(ctx, &current, &earlier) },
			func() { p.findJutting(ctx, &current, &earlier) },
		)
		if err := ctx.Err(); err != nil {
			return draft{}, err
		}
		blamed := make([][3]uint32, len(p.jutting))
		for i, face := range p.jutting {
			blamed[i] = current.mesh.Triangles[face]
		}
		changed := h.takeBack(blamed, p.bare, 1+round/roundsPerDepth)
		if !changed {
			return current, nil
		}
		earlier = current
	}
}

// takeBack undoes the latest merges at the corners of simplified faces that jut out, and of the source's faces that are
// left bare. It reports whether there was anything to undo.
func (h *history) takeBack(jutting [][3]uint32, bare []int32, depth int) (changed bool) {
	var restored []int32
	for _, face := range bare {
		if part := h.source.partOf[face]; h.removed[part] {
			restored = append(restored, part)
		} else {
			jutting = append(jutting, h.corners(face))
		}
	}
	for _, part := range restored {
		h.removed[part] = false
	}
	var culprits []int32
	for _, corners := range jutting {
		latest := slices.MaxFunc(corners[:], func(a, b uint32) int { return h.lastMerged(a) - h.lastMerged(b) })
		if h.latest[latest] != none {
			culprits = append(culprits, int32(latest))
		}
	}
	slices.Sort(culprits)
	for _, v := range slices.Compact(culprits) {
		for range depth {
			h.unmerge(v)
		}
	}
	return len(restored) > 0 || len(culprits) > 0
}
