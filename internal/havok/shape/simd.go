package shape

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// An hkcdSimdTree has four boxes a node. Node 0 is empty and node 1 the root. From 2018 a flag says whether a node's data
// are keys or nodes. Before that, the data are inferred to be value<<1 | leaf, which is trusted only where the file bears it out.

const (
	simdLanes    = 4
	simdRoot     = 1
	simdLeafMark = 1
)

var (
	simdBounds = [6]string{"lx", "ly", "lz", "hx", "hy", "hz"}
	// realMax is the largest number that Havok writes.
	realMax   = float64(math.Float32frombits(0x7F7FFFEE))
	emptyLane = geom.Box{Min: geom.Splat(realMax), Max: geom.Splat(-realMax)}
)

func hasLeafFlag(tree object.Value) bool { return tree.Get("nodes").Type.Elem.Field("isLeaf") != nil }

func laneBox(node object.Value, lane int) geom.Box {
	var x [len(simdBounds)]float64
	for k, name := range simdBounds {
		x[k] = float64(node.Get(name).Lane(lane))
	}
	return geom.Box{Min: geom.V(x[0], x[1], x[2]), Max: geom.V(x[3], x[4], x[5])}
}

// laneTarget returns the key or the node that a lane leads to.
func laneTarget(node object.Value, lane int) (target int, isLeaf bool) {
	data := int(node.Get("data").Word(lane))
	if flag := node.Find("isLeaf"); flag.Valid() {
		return data, flag.Uint() != 0
	}
	return data >> 1, data&simdLeafMark != 0
}

func simdIsFilled(tree object.Value) bool {
	nodes := tree.Get("nodes")
	if nodes.Len() <= simdRoot {
		return false
	}
	for lane := range simdLanes {
		if !laneBox(nodes.Index(simdRoot), lane).Empty() {
			return true
		}
	}
	return false
}

// walkSimd returns each leaf with the space in which a query can reach it.
func walkSimd(tree object.Value) (leaves []keyedBox, err error) {
	nodes := tree.Get("nodes")
	seen := make([]bool, nodes.Len())
	pending := []keyedBox{{key: simdRoot, box: everywhere}}
	for len(pending) > 0 {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if at.key < simdRoot || at.key >= len(seen) || seen[at.key] {
			return nil, fmt.Errorf("its node %d is missing or is reached twice", at.key)
		}
		seen[at.key] = true
		node := nodes.Index(at.key)
		for lane := range simdLanes {
			box := laneBox(node, lane)
			if box.Empty() {
				continue
			}
			target, isLeaf := laneTarget(node, lane)
			next := keyedBox{key: target, box: intersection(box, at.box)}
			if isLeaf {
				leaves = append(leaves, next)
			} else {
				pending = append(pending, next)
			}
		}
	}
	return leaves, nil
}

// confirmsMarks reports whether the inferred rule finds exactly the wanted leaves in a tree without flags.
func confirmsMarks(tree object.Value, want []keyedBox) bool {
	if !simdIsFilled(tree) {
		return false
	}
	found, err := walkSimd(tree)
	if err != nil {
		return false
	}
	slices.SortFunc(found, func(a, b keyedBox) int { return cmp.Compare(a.key, b.key) })
	return slices.EqualFunc(found, want, func(a, b keyedBox) bool { return a.key == b.key })
}

// checkSimd checks a tree that should lead to the wanted leaves, and may have spare more.
func checkSimd(c *checker, tree object.Value, noun string, want []keyedBox, spare int) {
	if !checkSimdHasRoot(c, tree) {
		return
	}
	if !hasLeafFlag(tree) && !confirmsMarks(tree, want) {
		c.unchecked("its simd tree doesn't follow the rule that is inferred for this version")
		return
	}
	found, err := walkSimd(tree)
	c.checkLeaves("simd tree", noun, found, err, want, spare)
}

func checkSimdHasRoot(c *checker, tree object.Value) bool {
	count := tree.Get("nodes").Len()
	if count <= simdRoot {
		c.fault(ruleTables, geom.EmptyBox(), "the simd tree has %d nodes, and even an empty one needs 2", count)
	}
	return count > simdRoot
}
