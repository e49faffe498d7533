package shape

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// keyedBox is a leaf of a tree: a primitive's key or a child's index, and a box.
type keyedBox struct {
	key int
	box geom.Box
}

var everywhere = geom.Box{Min: geom.Splat(math.Inf(-1)), Max: geom.Splat(math.Inf(1))}

func intersection(a, b geom.Box) geom.Box {
	return geom.Box{Min: geom.Max(a.Min, b.Min), Max: geom.Min(a.Max, b.Max)}
}

func boxesOf(leaves []keyedBox) []geom.Box {
	boxes := make([]geom.Box, len(leaves))
	for i, l := range leaves {
		boxes[i] = l.box
	}
	return boxes
}

func unionOf(leaves []keyedBox) geom.Box {
	all := geom.EmptyBox()
	for _, l := range leaves {
		all = all.Union(l.box)
	}
	return all
}

// storedBox rounds a box outward to float32.
func storedBox(b geom.Box) meshtree.Domain {
	if b.Empty() {
		return meshtree.Domain{Min: geom.Narrow(emptyLane.Min), Max: geom.Narrow(emptyLane.Max)}
	}
	return meshtree.DomainOf(b)
}

// leastBoxes returns what the boxes around a parent's children must hold. Whether a scale applies to the convex radius
// depends on the parent, so the smaller reading is taken here, and the larger one when boxes are written.
func (h *Hierarchy) leastBoxes(v object.Value) []keyedBox {
	children, _ := h.childrenOf(v)
	boxes := make([]keyedBox, len(children))
	chunks := chunkBoxes{}
	for i, c := range children {
		boxes[i] = keyedBox{key: c.index, box: geom.EmptyBox()}
		h.eachLeaf(c.slot.Deref(), c.local, func(l *leaf, t geom.Affine) {
			scale := min(1, r3.Norm(t.X), r3.Norm(t.Y), r3.Norm(t.Z))
			boxes[i].box = chunks.extend(boxes[i].box, l, t, l.radius*scale)
		})
	}
	return boxes
}

// chunkBoxes holds a box for each chunk of a large shape's vertices. Every parent above a shape measures all of its
// placements, and with these it passes over most of their vertices.
type chunkBoxes map[*leaf][]geom.Box

const chunkVertices = 256

// extend returns box grown to hold a placed shape and a margin around it.
func (chunks chunkBoxes) extend(box geom.Box, l *leaf, t geom.Affine, margin float64) geom.Box {
	if len(l.core) <= chunkVertices {
		return box.Union(t.Bounds(l.core).Grow(margin))
	}
	if chunks[l] == nil {
		for points := range slices.Chunk(l.core, chunkVertices) {
			chunks[l] = append(chunks[l], geom.BoxOf(points...))
		}
	}
	for i, around := range chunks[l] {
		if box.Overhang(around.Transformed(t).Grow(margin)) <= 0 {
			continue
		}
		points := l.core[i*chunkVertices : min((i+1)*chunkVertices, len(l.core))]
		box = box.Union(t.Bounds(points).Grow(margin))
	}
	return box
}

// sticksOut returns how far inner lies outside outer, or 0 when that is within rounding.
func sticksOut(outer, inner geom.Box) float64 {
	overhang := outer.Overhang(inner)
	if inner.Empty() || overhang <= meshtree.Slack(inner) {
		return 0
	}
	return overhang
}

func (c *checker) checkBox(stored, content geom.Box, what string) {
	if out := sticksOut(stored, content); out != 0 {
		c.fault(ruleContainment, content, "its box leaves out %.4g m of its %s", out, what)
	}
}

// checkLeaves compares what a walk of a tree found with what the tree should lead to.
// Spare is how many further leaves it may have, as for a mesh's dead primitives.
func (c *checker) checkLeaves(tree, noun string, found []keyedBox, walkErr error, want []keyedBox, spare int) {
	if walkErr != nil {
		c.fault(ruleReachability, geom.EmptyBox(), "the %s can't be walked: %v", tree, walkErr)
		return
	}
	reached := make(map[int]geom.Box, len(found))
	for _, l := range found {
		if _, twice := reached[l.key]; twice {
			c.fault(ruleReachability, geom.EmptyBox(), "the %s leads twice to %s %d", tree, noun, l.key)
			return
		}
		reached[l.key] = l.box
	}
	var missing, outside []keyedBox
	for _, l := range want {
		box, isReached := reached[l.key]
		if !isReached {
			missing = append(missing, l)
		} else if sticksOut(box, l.box) != 0 {
			outside = append(outside, l)
		}
	}
	if len(missing) > 0 {
		c.faultAt(ruleReachability, boxesOf(missing), "the %s never leads to %s %d (%d in all)", tree, noun, missing[0].key, len(missing))
	}
	if len(outside) > 0 {
		first := outside[0]
		c.faultAt(ruleContainment, boxesOf(outside), "the %s's boxes leave out %.4g m of %s %d (%d in all)",
			tree, sticksOut(reached[first.key], first.box), noun, first.key, len(outside))
	}
	if strays := len(found) - len(want) + len(missing); strays > spare {
		c.fault(ruleReachability, geom.EmptyBox(), "the %s has %d leaves that lead to nothing", tree, strays)
	}
}
