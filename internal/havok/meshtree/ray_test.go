package meshtree_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// forEachNode goes through a sound tree's boxes, and skips what lies below a node when enter returns false.
func forEachNode(nodes []meshtree.BoxNode, enter func(node meshtree.BoxNode, key uint32, isPrimitive bool) bool) {
	skipBelow := math.MaxInt
	sectionDepth := math.MaxInt
	section := 0
	for _, node := range nodes {
		if node.Depth > skipBelow {
			continue
		}
		skipBelow = math.MaxInt
		if node.Depth <= sectionDepth {
			sectionDepth = math.MaxInt
			if node.Leaf >= 0 {
				sectionDepth = node.Depth
				section = node.Leaf
			}
		}
		if !enter(node, uint32(section<<8|node.Leaf<<1), node.Leaf >= 0 && node.Depth > sectionDepth) {
			skipBelow = node.Depth
		}
	}
}

type ray struct{ from, along geom.Vec }

func (r ray) meets(b geom.Box) bool {
	from, along := geom.Array(r.from), geom.Array(r.along)
	low, high := geom.Array(b.Min), geom.Array(b.Max)
	enter, leave := 0.0, math.Inf(1)
	for k := range 3 {
		first, second := (low[k]-from[k])/along[k], (high[k]-from[k])/along[k]
		enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
	}
	return enter <= leave
}

func (r ray) hits(a, b, c geom.Vec) bool {
	a, b, c = r3.Sub(a, r.from), r3.Sub(b, r.from), r3.Sub(c, r.from)
	side := r3.Dot(a, r3.Cross(b, c))
	return side*r3.Dot(r.along, r3.Cross(a, b)) > 0 && side*r3.Dot(r.along, r3.Cross(b, c)) > 0 && side*r3.Dot(r.along, r3.Cross(c, a)) > 0
}

// cast returns the keys of the triangles that r hits, by way of the boxes.
func (r ray) cast(d *meshtree.Decoded, nodes []meshtree.BoxNode) (keys []uint32) {
	forEachNode(nodes, func(node meshtree.BoxNode, key uint32, isPrimitive bool) bool {
		if !r.meets(node.Box) {
			return false
		}
		for half := range uint32(2) {
			if i, ok := slices.BinarySearch(d.Keys, key+half); isPrimitive && ok && r.hits(d.Corners(i)) {
				keys = append(keys, key+half)
			}
		}
		return true
	})
	slices.Sort(keys)
	return keys
}

func TestRaysHitWhatBruteForceHits(t *testing.T) {
	for seed := range uint64(25) {
		r := solids.Random(seed)
		m := joined(
			soup(r, r.IntN(400)),
			terrain(1+r.IntN(25), 0.1+r.Float64()).Transformed(solids.Pose(r, 10)),
			solids.Staircase(1+r.IntN(30)),
		).Transformed(geom.Translation(r3.Scale(math.Pow(10, 3*r.Float64()), solids.Direction(r))))
		got := build(t, m, nil, meshtree.Options{Tolerance: math.Pow(10, -1-3*r.Float64())})
		nodes := got.tree.Boxes()
		for range 100 {
			// Aiming just inside a corner finds a box that is slightly too small.
			aim := r.IntN(len(got.Triangles))
			c := corners(got.Mesh, aim)
			k := r.IntN(3)
			target := geom.Lerp(c[k], geom.Lerp(c[(k+1)%3], c[(k+2)%3], 0.5), 0.01)
			along := solids.Direction(r)
			shot := ray{from: r3.Sub(target, r3.Scale(30, along)), along: along}
			var want []uint32
			for i, key := range got.Keys {
				if shot.hits(got.Corners(i)) {
					want = append(want, key)
				}
			}
			if hit := shot.cast(got.Decoded, nodes); !slices.Equal(hit, want) || !slices.Contains(hit, got.Keys[aim]) {
				t.Fatalf("seed %d: a ray at key %d hit %v, want %v", seed, got.Keys[aim], hit, want)
			}
		}
	}
}
