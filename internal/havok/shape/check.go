package shape

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// The rules that shapes can break.
const (
	ruleStructure    = scene.RuleStructure
	ruleContainment  = scene.RuleContainment
	ruleReachability = scene.RuleReachability
	ruleKeys         = scene.RuleKeys
	ruleTables       = scene.RuleTables
	ruleHull         = scene.RuleHull
)

const maxKeyBits = 32

// checker collects the faults of one shape object.
type checker struct {
	shapes *Hierarchy
	faults []scene.Finding
	notes  []string
}

func (c *checker) fault(rule string, where geom.Box, format string, args ...any) {
	c.faultAt(rule, []geom.Box{where}, format, args...)
}

// faultAt records one fault that shows in several places.
func (c *checker) faultAt(rule string, places []geom.Box, format string, args ...any) {
	c.faults = append(c.faults, scene.Finding{Rule: rule, Message: fmt.Sprintf(format, args...), Box: places[0], Places: places})
}

// tolerate records a flaw that files which games run have too.
func (c *checker) tolerate(rule string, where geom.Box, format string, args ...any) {
	c.fault(rule, where, format, args...)
	c.faults[len(c.faults)-1].Tolerated = true
}

func (c *checker) addMeshFaults(faults []meshtree.Fault) {
	for _, f := range faults {
		c.faults = append(c.faults, scene.Finding{Rule: f.Rule, Message: f.Message, Box: f.Box, Places: f.Places, Tolerated: f.Tolerated})
	}
}

func (c *checker) unchecked(why string) { c.notes = append(c.notes, why) }

// checkShape checks a node's shape object, without those below it.
func (h *Hierarchy) checkShape(n *Node) *checker {
	v := n.value
	c := &checker{shapes: h}
	h.leafOf(v) // a shape that can't be decoded gets its error here
	p := h.partOf(v)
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

// Check returns the rules that the shapes break, tolerated ones included, and what could not be checked.
// A shared shape is reported once.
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
				findings = append(findings, n.placeFinding(f))
			}
			for _, why := range c.notes {
				unchecked = append(unchecked, n.Name()+" was not checked in full: "+why)
			}
		}
	}
	return findings, unchecked
}

// placeFinding names the node in a finding about its shape, and moves the finding's boxes into the world.
func (n *Node) placeFinding(f scene.Finding) scene.Finding {
	f.Subject = n.Name()
	f.Shapes = n.numbers()
	f.Box = n.boxInWorld(f.Box)
	local := f.Places
	f.Places = nil
	for _, place := range local {
		if box := n.boxInWorld(place); !box.Empty() {
			f.Places = append(f.Places, box)
		}
	}
	return f
}

// boxInWorld gives an empty box for one that is not finite.
func (n *Node) boxInWorld(local geom.Box) geom.Box {
	box := local.Transformed(n.World)
	if !geom.Finite(box.Size()) {
		return geom.EmptyBox()
	}
	return box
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
	err := object.Try(func() { total = c.shapes.keyBits(root) })
	// A shape whose bits can't be read has been reported already.
	if err == nil && total > maxKeyBits {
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
