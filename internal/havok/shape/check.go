package shape

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// The rules that shapes can break. Reports name them, so they never change.
const (
	ruleStructure    = "structure"
	ruleContainment  = meshtree.RuleContainment
	ruleReachability = meshtree.RuleReachability
	ruleKeys         = meshtree.RuleKeys
	ruleTables       = meshtree.RuleTables
	ruleHull         = "hull"
)

const maxKeyBits = 32

// checker collects the faults of one shape object.
type checker struct {
	*Hierarchy
	faults []scene.Finding
	notes  []string
}

func (c *checker) fault(rule string, where geom.Box, format string, args ...any) {
	c.faults = append(c.faults, scene.Finding{Rule: rule, Message: fmt.Sprintf(format, args...), Box: where})
}

func (c *checker) unchecked(why string) { c.notes = append(c.notes, why) }

// checkShape checks a node's shape object, without those below it.
func (h *Hierarchy) checkShape(n *Node) *checker {
	v := n.value
	c, p := &checker{Hierarchy: h}, h.partOf(v)
	h.leafOf(v)
	err := p.err
	if err == nil && p.class != nil {
		err = object.Try(func() { p.class.check(c, v) })
	}
	if err != nil {
		c.fault(ruleStructure, geom.EmptyBox(), "%v", err)
	}
	if n.Parent == nil {
		c.checkKeyDepth(v)
	}
	return c
}

// Check returns the rules that the shapes break, and what could not be checked. A shared shape is reported once.
func (h *Hierarchy) Check() (findings []scene.Finding, unchecked []string) {
	seen := map[*object.Item]bool{}
	for _, root := range h.Roots {
		for n := range root.Each {
			if seen[n.value.Item] {
				continue
			}
			seen[n.value.Item] = true
			c := h.checkShape(n)
			for _, f := range c.faults {
				f.Subject, f.Shapes = n.Name(), n.numbers()
				if f.Box = f.Box.Transformed(n.World); !geom.Finite(f.Box.Size()) {
					f.Box = geom.EmptyBox()
				}
				findings = append(findings, f)
			}
			for _, why := range c.notes {
				unchecked = append(unchecked, n.Name()+" was not checked in full: "+why)
			}
		}
	}
	return findings, unchecked
}

func (n *Node) numbers() (numbers []int) {
	for below := range n.Each {
		if below.Scene.Shape != nil {
			numbers = append(numbers, below.Scene.Shape.Number)
		}
	}
	return numbers
}

func (c *checker) checkKeyDepth(root object.Value) {
	total := 0
	// A shape whose bits can't be read has been reported already.
	if object.Try(func() { total = c.keyBits(root) }) == nil && total > maxKeyBits {
		c.fault(ruleKeys, geom.EmptyBox(), "the keys of its nested shapes need %d bits, and there are only %d", total, maxKeyBits)
	}
}

// keyBits returns how many bits a key needs to name any triangle or convex part at or below v.
func (h *Hierarchy) keyBits(v object.Value) int {
	if class := h.partOf(v).class; class != nil {
		return class.keyBits(h, v)
	}
	return h.statedKeyBits(v)
}

// statedKeyBits is keyBits for a shape that states its own bits, as every hknp shape does, or needs none.
func (h *Hierarchy) statedKeyBits(v object.Value) int {
	own := 0
	if stated := v.Find("numShapeKeyBits"); stated.Valid() {
		own = stated.Int()
	}
	return own + h.childKeyBits(v)
}

func (h *Hierarchy) childKeyBits(v object.Value) (most int) {
	children, _ := h.childrenOf(v)
	for _, c := range children {
		most = max(most, h.keyBits(c.slot.Deref()))
	}
	return most
}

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
	boxes, runs := make([]keyedBox, len(children)), runBoxes{}
	for i, c := range children {
		boxes[i] = keyedBox{c.index, geom.EmptyBox()}
		h.eachLeaf(c.slot.Deref(), c.local, func(l *leaf, t geom.Affine) {
			scale := min(1, r3.Norm(t.X), r3.Norm(t.Y), r3.Norm(t.Z))
			boxes[i].box = runs.extend(boxes[i].box, l, t, l.radius*scale)
		})
	}
	return boxes
}

// runBoxes holds a box for each run of a large shape's vertices. Every parent above a shape measures all of its
// placements, and with these it passes over most of their vertices.
type runBoxes map[*leaf][]geom.Box

// extend returns box grown to hold a placed shape and a margin around it.
func (r runBoxes) extend(box geom.Box, l *leaf, t geom.Affine, margin float64) geom.Box {
	const run = 256
	if len(l.core) <= run {
		return box.Union(t.Bounds(l.core).Grow(margin))
	}
	if r[l] == nil {
		for points := range slices.Chunk(l.core, run) {
			r[l] = append(r[l], geom.BoxOf(points...))
		}
	}
	for i, around := range r[l] {
		if !(box.Overhang(around.Transformed(t).Grow(margin)) <= 0) {
			box = box.Union(t.Bounds(l.core[i*run : min((i+1)*run, len(l.core))]).Grow(margin))
		}
	}
	return box
}

// sticksOut returns how far inner lies outside outer, or 0 when that is within rounding.
func sticksOut(outer, inner geom.Box) float64 {
	if overhang := outer.Overhang(inner); !inner.Empty() && !(overhang <= meshtree.Slack(inner)) {
		return overhang
	}
	return 0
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
		if box, ok := reached[l.key]; !ok {
			missing = append(missing, l)
		} else if sticksOut(box, l.box) != 0 {
			outside = append(outside, l)
		}
	}
	if len(missing) > 0 {
		c.fault(ruleReachability, missing[0].box, "the %s never leads to %s %d (%d in all)", tree, noun, missing[0].key, len(missing))
	}
	if len(outside) > 0 {
		first := outside[0]
		c.fault(ruleContainment, first.box, "the %s's boxes leave out %.4g m of %s %d (%d in all)", tree, sticksOut(reached[first.key], first.box), noun, first.key, len(outside))
	}
	if strays := len(found) - len(want) + len(missing); strays > spare {
		c.fault(ruleReachability, geom.EmptyBox(), "the %s has %d leaves that lead to nothing", tree, strays)
	}
}
