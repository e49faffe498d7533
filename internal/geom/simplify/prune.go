package simplify

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// leastPruned is the share of the source's faces that must be left for its tree to suit them.
const leastPruned = 1.0 / 8

// indexOfHeirs indexes faces that have each come from one of this index. While many are left they lie much as those did, and
// the tree is this one without the rest, which is far quicker than a new one. BenchmarkSimplify shows that on a large budget.
func (x *index) indexOfHeirs(mesh geom.Mesh, origins []int32) *index {
	if float64(len(origins)) < leastPruned*float64(len(x.leafOf)) {
		return newIndex(mesh)
	}
	p := pruning{from: x.nodes, mesh: mesh, heirAt: nones(len(x.nodes)), nodes: make([]bvh.Node, 0, 2*len(origins))}
	for face, origin := range origins {
		for at := x.leafOf[origin]; p.heirAt[at] == none; at = x.parentOf[at] {
			p.heirAt[at] = int32(face)
		}
	}
	p.copyBelow(0)
	return indexOver(mesh, p.nodes)
}

type pruning struct {
	from   []bvh.Node
	heirAt []int32 // for each of those, a face of the mesh that has come from below it, or none
	mesh   geom.Mesh
	nodes  []bvh.Node
}

// copyBelow adds a subtree that has an heir.
func (p *pruning) copyBelow(at int32) {
	second := p.from[at].Second
	switch {
	case second == 0:
		p.nodes = append(p.nodes, bvh.Node{Box: geom.BoxOf(p.mesh.Corners(int(p.heirAt[at]))), Item: p.heirAt[at]})
	case p.heirAt[second] == none:
		p.copyBelow(at + 1)
	case p.heirAt[at+1] == none:
		p.copyBelow(second)
	default:
		root := len(p.nodes)
		p.nodes = append(p.nodes, bvh.Node{Item: none})
		p.copyBelow(at + 1)
		p.nodes[root].Second = int32(len(p.nodes))
		p.copyBelow(second)
		p.nodes[root].Box = p.nodes[root+1].Box.Union(p.nodes[p.nodes[root].Second].Box)
	}
}
