package simplify

import (
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// facesPerBatch is the number of faces that one prover takes. It is fixed, so that the cores can't change the result.
const facesPerBatch = 256

// proof is what is known of the bound from one draft to the next, so that each round looks only at what has changed.
type proof struct {
	source   *source
	bound    float64
	jutting  []int32 // the draft's faces that can't be proved to lie near the source
	bare     []int32 // the source's faces that can't be proved to lie near the draft
	supports [][]support
}

// support says that the proof for a face of the source stood on a simplified face, which is named by its origin.
type support struct{ face, origin int32 }

func newProof(s *source, bound float64) *proof {
	p := &proof{source: s, bound: bound}
	for face := range int32(len(s.labels)) {
		if !s.parts[s.partOf[face]].buried && s.areas[face] > 0 {
			p.bare = append(p.bare, face)
		}
	}
	return p
}

func (p *proof) findJutting(ctx context.Context, d, earlier *draft) {
	s := p.source
	doubted := append(d.facesNotIn(earlier), d.facesFrom(earlier, p.jutting)...)
	p.jutting = p.unproven(ctx, doubted, s.index, func(prover *prover, _ int, face int32) bool {
		prover.likely = d.origins[face]
		return prover.proves(d.triangle(face), func(f int32) bool { return s.labels[f] == d.labels[face] })
	})
}

func (p *proof) findBare(ctx context.Context, d, earlier *draft) {
	s := p.source
	doubted := p.unsupported(d, earlier)
	near := d
	// Late rounds doubt few faces, and an index of all would be most of their work.
	if len(doubted) < len(d.labels)/2 {
		boxes := make([]geom.Box, len(doubted))
		for i, face := range doubted {
			boxes[i] = geom.BoxOf(s.mesh.Corners(int(face))).Grow(p.bound)
		}
		near = d.touching(boxes)
	}
	target := s.index.indexOfHeirs(near.mesh, near.origins)
	supports := make([][]support, len(doubted)/facesPerBatch+1)
	p.bare = p.unproven(ctx, doubted, target, func(prover *prover, batch int, face int32) bool {
		standsIn := s.standIns(face, p.bound)
		if !prover.proves(s.triangle(face), func(f int32) bool { return standsIn(near.labels[f]) }) {
			return false
		}
		for _, used := range prover.used {
			supports[batch] = append(supports[batch], support{face: face, origin: near.origins[used]})
		}
		return true
	})
	p.supports = append(p.supports, supports...)
}

// unsupported returns the source's faces that had no proof, or one that stood on a face that has since changed.
func (p *proof) unsupported(d, earlier *draft) []int32 {
	changed := make([]bool, len(p.source.labels))
	for _, face := range earlier.facesNotIn(d) {
		changed[earlier.origins[face]] = true
	}
	faces := slices.Clone(p.bare)
	for _, batch := range p.supports {
		for _, s := range batch {
			if changed[s.origin] {
				faces = append(faces, s.face)
			}
		}
	}
	slices.Sort(faces)
	return slices.Compact(faces)
}

// unproven returns the faces for which a proof fails. Each batch is proved on one core. It stops early when the context ends.
func (p *proof) unproven(ctx context.Context, faces []int32, target *index, proves func(prover *prover, batch int, face int32) bool) []int32 {
	batches := slices.Collect(slices.Chunk(faces, facesPerBatch))
	failed := make([][]int32, len(batches))
	parallel.For(len(batches), func(i int) {
		if ctx.Err() != nil {
			return
		}
		prover := &prover{target: target, bound: p.bound, likely: none}
		for _, face := range batches[i] {
			if !proves(prover, i, face) {
				failed[i] = append(failed[i], face)
			}
		}
	})
	return slices.Concat(failed...)
}
