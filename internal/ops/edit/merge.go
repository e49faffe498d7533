package edit

import (
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// mergeMeshes makes one piece of the meshes that have the same convex radius, which is all that sets them apart.
// It returns the piece that each has become part of.
func mergeMeshes(pieces []*piece) map[*piece]*piece {
	byRadius := map[float64][]*piece{}
	mergedInto := map[*piece]*piece{}
	for _, p := range pieces {
		mergedInto[p] = p
		if p.kind == scene.Mesh {
			byRadius[p.radius] = append(byRadius[p.radius], p)
		}
	}
	for radius, alike := range byRadius {
		if len(alike) == 1 {
			continue
		}
		merged := &piece{name: alike[0].name + " and " + words.Count(len(alike)-1, "other object"), source: alike[0].source, kind: scene.Mesh, radius: radius}
		for _, p := range alike {
			merged.mesh.Append(p.mesh)
			merged.surfaces = append(merged.surfaces, p.surfaces...)
			mergedInto[p] = merged
		}
	}
	return mergedInto
}

// withMeshesMerged returns the pieces of a build, with as few meshes as their settings allow if it simplifies.
func (b *building) withMeshesMerged(pieces []*piece) []*piece {
	if !b.options.simplifies() {
		return pieces
	}
	mergedInto := mergeMeshes(pieces)
	var kept []*piece
	listed := map[*piece]bool{}
	for _, p := range pieces {
		if merged := mergedInto[p]; !listed[merged] {
			listed[merged] = true
			kept = append(kept, merged)
		}
	}
	return kept
}

// mergeNewMeshes makes as few meshes of the new parts beside a shape as their settings allow.
func (p *plan) mergeNewMeshes() {
	var pieces []*piece
	for _, c := range p.beside {
		pieces = append(pieces, c.piece)
	}
	mergedInto := mergeMeshes(pieces)
	var kept []*candidate
	holder := map[*piece]*candidate{}
	for _, c := range p.beside {
		c.piece = mergedInto[c.piece]
		if first := holder[c.piece]; first != nil {
			first.inherited += c.inherited
			first.insideOut = first.insideOut || c.insideOut
			continue
		}
		holder[c.piece] = c
		kept = append(kept, c)
	}
	p.beside = kept
}
