package simplify

import (
	"context"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// facesPerBatch is the number of faces that one prover takes. It is fixed, so that the cores can't change the result.
const facesPerBatch = 256

// roundsPerDepth is how many rounds pass before one more merge is taken back at a time, which keeps the rounds few.
const roundsPerDepth = 3

// enforce proves the bound for every face, in both directions, and takes back steps until the proof holds. That ends at the
// source at the latest. Each round looks only at what the last has changed.
func (h *history) enforce(ctx context.Context, bound float64) error {
	s := h.source
	bare := make([]int32, len(s.labels))
	for face := range bare {
		bare[face] = int32(face)
	}
	var earlier draft
	var jutting []int32
	for round := 0; ; round++ {
		progress.Report(ctx, "checking", round, 0)
		current := h.draft()
		doubted := append(current.facesNotIn(&earlier), current.facesFrom(&earlier, jutting)...)
		jutting = s.jutting(ctx, &current, doubted, bound)
		bare = s.withFacesNear(bare, &earlier, earlier.facesNotIn(&current), bound)
		bare = s.bare(ctx, &current, bare, bound)
		if err := ctx.Err(); err != nil {
			return err
		}
		blamed := make([][3]uint32, len(jutting))
		for i, face := range jutting {
			blamed[i] = current.mesh.Triangles[face]
		}
		changed := h.takeBack(blamed, bare, 1+round/roundsPerDepth)
		if !changed {
			return nil
		}
		earlier = current
	}
}

// jutting returns those of some simplified faces that can't be proved to lie near the source.
func (s *source) jutting(ctx context.Context, d *draft, doubted []int32, bound float64) []int32 {
	return unproven(ctx, doubted, s.index, bound, func(p *prover, face int32) bool {
		return p.proves(d.triangle(face), func(f int32) bool { return s.labels[f] == d.labels[face] })
	})
}

// bare returns those of some faces of the source that can't be proved to lie near the simplified ones.
func (s *source) bare(ctx context.Context, d *draft, doubted []int32, bound float64) []int32 {
	near := d.soup
	// Late rounds doubt few faces, and an index of all would be most of their work.
	if len(doubted) < len(d.labels) {
		boxes := make([]geom.Box, len(doubted))
		for i, face := range doubted {
			boxes[i] = geom.BoxOf(s.mesh.Corners(int(face))).Grow(bound)
		}
		near = d.touching(boxes)
	}
	return unproven(ctx, doubted, newIndex(near.mesh), bound, func(p *prover, face int32) bool {
		standsIn := s.standIns(face, bound)
		exempt := s.parts[s.partOf[face]].buried || s.areas[face] == 0
		return exempt || p.proves(s.index.triangle(face), func(f int32) bool { return standsIn(near.labels[f]) })
	})
}

// withFacesNear adds to a list the source's faces whose proof may have stood on some that are gone.
func (s *source) withFacesNear(faces []int32, earlier *draft, gone []int32, bound float64) []int32 {
	listed := make([]bool, len(s.labels))
	for _, face := range faces {
		listed[face] = true
	}
	for _, old := range gone {
		t := earlier.triangle(old)
		around := geom.BoxOf(t[:]...).Grow(bound)
		isNear := func(box *geom.Box) bool {
			return overlaps(box, &around) && math.Sqrt(t.distance2(box.Center())) <= bound+box.Diagonal()/2
		}
		walk(s.index.nodes, isNear, func(face int32) {
			if !listed[face] {
				listed[face] = true
				faces = append(faces, face)
			}
		})
	}
	return faces
}

// unproven returns the faces for which a proof fails. It stops early when the context ends.
func unproven(ctx context.Context, faces []int32, target *index, bound float64, proves func(*prover, int32) bool) []int32 {
	batches := slices.Collect(slices.Chunk(faces, facesPerBatch))
	failed := make([][]int32, len(batches))
	parallel.For(len(batches), func(i int) {
		if ctx.Err() != nil {
			return
		}
		p := &prover{target: target, bound: bound, likely: none}
		for _, face := range batches[i] {
			if !proves(p, face) {
				failed[i] = append(failed[i], face)
			}
		}
	})
	return slices.Concat(failed...)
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
