package simplify

import (
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// facesPerBatch is the number of faces that one prover takes. It is fixed, so that the cores can't change the result.
const facesPerBatch = 256

// roundsPerDepth is how many rounds pass before one more merge is taken back at a time, which keeps the rounds few.
const roundsPerDepth = 3

// placed is a simplified face, known by where it lies.
type placed struct {
	corners triangle
	label   label
}

// enforce proves the bound for every face, in both directions, and takes back steps until the proof holds. That ends at the
// source at the latest. Each round looks only at what the last has changed.
func (h *history) enforce(ctx context.Context, bound float64) error {
	s := h.source
	var doubted []int32
	for face := range s.labels {
		doubted = append(doubted, int32(face))
	}
	known := map[placed]bool{}
	var earlier []placed
	for round := 0; ; round++ {
		progress.Report(ctx, "checking", round, 0)
		result := h.faces()
		simplified := newIndex(result.mesh)
		current := make([]placed, len(result.labels))
		present := make(map[placed]bool, len(current))
		var fresh []int32
		for face, l := range result.labels {
			current[face] = placed{corners: simplified.triangle(int32(face)), label: l}
			present[current[face]] = true
			if !known[current[face]] {
				fresh = append(fresh, int32(face))
			}
		}
		gone := slices.DeleteFunc(earlier, func(p placed) bool { return present[p] })
		doubted = s.withFacesNear(doubted, gone, bound)

		jutting := unproven(ctx, fresh, s.index, bound, func(p *prover, face int32) bool {
			return p.proves(current[face].corners, func(f int32) bool { return s.labels[f] == current[face].label })
		})
		doubted = unproven(ctx, doubted, simplified, bound, func(p *prover, face int32) bool {
			standsIn := s.standIns(face, bound)
			exempt := s.parts[s.partOf[face]].buried || s.areas[face] == 0
			return exempt || p.proves(s.index.triangle(face), func(f int32) bool { return standsIn(result.labels[f]) })
		})
		if err := ctx.Err(); err != nil {
			return err
		}
		blamed := make([][3]uint32, 0, len(jutting))
		for _, face := range jutting {
			delete(present, current[face])
			blamed = append(blamed, result.mesh.Triangles[face])
		}
		changed := h.takeBack(blamed, doubted, 1+round/roundsPerDepth)
		if !changed {
			return nil
		}
		known = present
		earlier = current
	}
}

// withFacesNear adds to a list the source's faces whose proof may have stood on some that are gone.
func (s *source) withFacesNear(faces []int32, gone []placed, bound float64) []int32 {
	listed := make([]bool, len(s.labels))
	for _, face := range faces {
		listed[face] = true
	}
	for _, p := range gone {
		around := geom.BoxOf(p.corners[:]...).Grow(bound)
		walk(s.index.nodes, func(box *geom.Box) bool { return overlaps(box, &around) }, func(face int32) {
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
		latest := slices.MaxFunc(corners[:], func(a, b uint32) int { return int(h.latest[a] - h.latest[b]) })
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
