package meshtree

import (
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// mostRounding is the farthest that a vertex may stick out of its box, and still be put down to quantising.
// Some tools fit the boxes first and quantise afterwards. Only a ray can pass through so thin a gap, and hardly one does.
const mostRounding = 0.0025

// Check walks the trees as a query would, and returns one fault for each kind of problem that it finds.
func (t *Tree) Check() []Fault {
	c := checker{tree: t, vertices: t.vertexReader()}
	if err := t.checkPrimitiveRanges(); err != nil {
		c.faults.add(scene.RuleTables, emptyDomain, "%v", err)
		return c.faults.finish()
	}
	if len(t.Sections) > 0 && !t.Domain.finite() {
		c.faults.add(scene.RuleContainment, emptyDomain, "the mesh's bounds are not finite numbers")
	}
	primitiveBoxes := make([]Domain, 0, t.primitiveCount())
	sectionBoxes := make([]Domain, len(t.Sections))
	whole := emptyDomain
	for i := range t.Sections {
		c.checkRanges(i)
		c.checkRuns(i)
		first := len(primitiveBoxes)
		primitiveBoxes = c.appendPrimitiveBoxes(primitiveBoxes, i)
		sectionBoxes[i] = unionOf(primitiveBoxes[first:])
		whole.include(&sectionBoxes[i])
	}
	c.slack = Slack(whole.Box())
	for i := range t.Sections {
		count := t.Sections[i].NumPrimitive
		c.checkSectionTree(i, primitiveBoxes[:count])
		primitiveBoxes = primitiveBoxes[count:]
	}
	c.checkTopTree(sectionBoxes)
	c.checkKeys()
	return c.faults.finish()
}

type checker struct {
	tree     *Tree
	vertices vertexReader
	faults   faultList
	walker   walker
	slack    float64
}

func unionOf(boxes []Domain) Domain {
	union := emptyDomain
	for i := range boxes {
		union.include(&boxes[i])
	}
	return union
}

// appendPrimitiveBoxes appends the box around each primitive of a section. One without a readable triangle has an empty box.
func (c *checker) appendPrimitiveBoxes(boxes []Domain, number int) []Domain {
	s := &c.tree.Sections[number]
	var positions [byteValues][3]float32
	var known [byteValues]bool
	for i := range s.NumPrimitive {
		boxes = append(boxes, emptyDomain)
		p := c.tree.primitive(s, i)
		if p.triangles() == 0 {
			continue
		}
		for _, v := range p {
			if !known[v] {
				positions[v], known[v] = c.readCorner(number, i, v)
			}
		}
		if known[p[0]] && known[p[1]] && known[p[2]] && known[p[3]] {
			boxes[len(boxes)-1].fitCorners(&positions[p[0]], &positions[p[1]], &positions[p[2]], &positions[p[3]])
		}
	}
	return boxes
}

func (c *checker) readCorner(section, primitive int, v uint8) (position [3]float32, ok bool) {
	s := &c.tree.Sections[section]
	if count := s.NumPacked + s.NumShared; s.NumShared >= 0 && int(v) >= count {
		c.faults.add(scene.RuleTables, s.Domain, "primitive %d of section %d uses vertex %d, but the section has %d", primitive, section, v, count)
	}
	position, _, err := c.vertices.read(s, v)
	if err != nil {
		c.faults.add(scene.RuleTables, s.Domain, "primitive %d of section %d can't be read: %v", primitive, section, err)
	}
	return position, err == nil
}

// checkSectionTree checks the tree over a section's primitives, whose boxes are given.
// A node's box lies within its parent's, so only the leaves need to hold anything.
func (c *checker) checkSectionTree(number int, boxes []Domain) {
	s := &c.tree.Sections[number]
	if count := len(s.Nodes) / SectionNodeBytes; count > 2*len(boxes)+1 {
		c.faults.add(scene.RuleTables, unionOf(boxes), "section %d has %d tree nodes, too many for its %d primitives", number, count, len(boxes))
		return
	}
	visits, err := c.walker.walk(sectionNodes, s.Nodes, s.Domain)
	if err != nil {
		c.faults.add(scene.RuleReachability, unionOf(boxes), "the tree of section %d is broken: %v", number, err)
	}
	var reached [byteValues]bool
	for i := range visits {
		switch v := &visits[i]; {
		case v.leaf == innerNode:
		case int(v.leaf) >= len(boxes):
			c.faults.add(scene.RuleReachability, v.box, "the tree of section %d leads to primitive %d, but there are only %d", number, v.leaf, len(boxes))
		case reached[v.leaf]:
			c.faults.add(scene.RuleReachability, v.box, "the tree of section %d leads to primitive %d twice", number, v.leaf)
		default:
			reached[v.leaf] = true
			c.checkPrimitiveBox(number, v, &boxes[v.leaf])
		}
	}
	for i := range boxes {
		if !reached[i] && c.tree.primitive(s, i) != deadPrimitive {
			c.faults.add(scene.RuleReachability, boxes[i], "primitive %d of section %d is not in its tree, so nothing collides with it", i, number)
		}
	}
}

func (c *checker) checkPrimitiveBox(section int, leaf *visit, content *Domain) {
	switch overhang := overhangOf(&leaf.box, content); {
	case overhang <= c.slack:
	case overhang <= c.slack+c.roundingIn(section):
		c.tolerateRounding(*content, overhang)
	default:
		c.faults.add(scene.RuleContainment, *content, "triangles stick out of box %d of section %d by %.3g m, which leaves a hole", leaf.index, section, overhang)
	}
}

func (c *checker) checkTopTree(boxes []Domain) {
	t := c.tree
	visits, err := c.walker.walk(topNodes, t.Nodes, t.Domain)
	if err != nil {
		c.faults.add(scene.RuleReachability, emptyDomain, "the tree over the sections is broken: %v", err)
	}
	reached := make([]bool, len(boxes))
	for i := range visits {
		switch v := &visits[i]; {
		case v.leaf == innerNode:
		case int(v.leaf) >= len(boxes):
			c.faults.add(scene.RuleReachability, v.box, "the tree leads to section %d, but there are only %d", v.leaf, len(boxes))
		case reached[v.leaf]:
			c.faults.add(scene.RuleReachability, v.box, "the tree leads to section %d twice", v.leaf)
		default:
			reached[v.leaf] = true
			c.checkSectionLeaf(v, &boxes[v.leaf])
		}
	}
	for i := range boxes {
		if !reached[i] && t.Sections[i].NumPrimitive > 0 {
			c.faults.add(scene.RuleReachability, boxes[i], "section %d is not in the tree, so nothing collides with it", i)
		}
	}
}

func (c *checker) checkSectionLeaf(leaf *visit, content *Domain) {
	section := int(leaf.leaf)
	if stored := c.tree.Sections[section].LeafIndex; stored != int(leaf.index) {
		c.faults.add(scene.RuleTables, *content, "section %d names node %d as its leaf, but that is node %d", section, stored, leaf.index)
	}
	switch overhang := overhangOf(&leaf.box, content); {
	case overhang <= c.slack:
	case overhang <= c.slack+c.roundingIn(section):
		c.tolerateRounding(*content, overhang)
	default:
		c.faults.add(scene.RuleContainment, *content, "triangles stick out of box %d of the tree over the sections by %.3g m, which leaves a hole", leaf.index, overhang)
	}
}

// overhangOf returns how far content sticks out of a box. For a box that is not a number, so is the result.
func overhangOf(box, content *Domain) float64 {
	if box.holds(content) || *content == emptyDomain {
		return 0
	}
	return box.Box().Overhang(content.Box())
}

// roundingIn returns how far quantising can have taken a section's vertices out of their boxes: a whole step, if it rounded down.
func (c *checker) roundingIn(section int) float64 {
	g := c.tree.Sections[section].grid()
	return min(g.coarsestStep(), mostRounding)
}

func (c *checker) tolerateRounding(content Domain, overhang float64) {
	c.faults.tolerate(scene.RuleContainment, content,
		"a box is %s short of its triangles, as when they are rounded after it is fitted; no body fits through that", words.Length(overhang))
}
