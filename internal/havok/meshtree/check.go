package meshtree

// Check walks the trees as a query would, and returns one fault for each kind of problem that it finds.
func (t *Tree) Check() []Fault {
	c := checker{vertexReader: t.vertexReader()}
	if err := t.checkPrimitiveRanges(); err != nil {
		c.add(RuleTables, emptyDomain, "%v", err)
		return c.finish()
	}
	if len(t.Sections) > 0 && !t.Domain.finite() {
		c.add(RuleContainment, emptyDomain, "the mesh's bounds are not finite numbers")
	}
	bounds, all := make([]Domain, 0, len(t.Primitives)/4), emptyDomain
	for i := range t.Sections {
		c.sectionTables(i)
		bounds = c.appendBounds(bounds, i)
	}
	for i := range bounds {
		all.include(&bounds[i])
	}
	c.slack = Slack(all.Box())
	contents := make([]Domain, len(t.Sections))
	for i := range t.Sections {
		count := t.Sections[i].NumPrimitive
		contents[i], bounds = c.sectionTree(i, bounds[:count]), bounds[count:]
	}
	c.topTree(contents)
	c.keys()
	return c.finish()
}

type checker struct {
	vertexReader
	faultList
	walker
	slack float64
	below []Domain
}

func (c *checker) sectionTables(number int) {
	t, s := c.tree, &c.tree.Sections[number]
	if s.NumPrimitive > maxPrimitives {
		c.add(RuleTables, s.Domain, "section %d has %d primitives, and the format allows %d", number, s.NumPrimitive, maxPrimitives)
	}
	if count := s.NumPacked + max(s.NumShared, 0); count > maxVertices {
		c.add(RuleTables, s.Domain, "section %d has %d vertices, and the format allows %d", number, count, maxVertices)
	}
	if !within(s.FirstPacked, s.NumPacked, len(t.PackedVertices)) {
		c.add(RuleTables, s.Domain, "section %d claims %d packed vertices from number %d, of %d in all",
			number, s.NumPacked, s.FirstPacked, len(t.PackedVertices))
	}
	if !within(s.FirstShared, max(s.NumShared, 0), len(t.SharedIndices)) {
		c.add(RuleTables, s.Domain, "section %d claims %d shared indices from number %d, of %d in all",
			number, s.NumShared, s.FirstShared, len(t.SharedIndices))
	}
	runs, err := t.runsOf(s)
	if err != nil {
		c.add(RuleTables, s.Domain, "section %d has no surfaces: %v", number, err)
		return
	}
	covered := 0
	for _, run := range runs {
		if int(run.Index) != covered {
			c.add(RuleTables, s.Domain, "a surface run of section %d starts at primitive %d instead of %d", number, run.Index, covered)
			return
		}
		covered += int(run.Count)
	}
	if covered != s.NumPrimitive {
		c.add(RuleTables, s.Domain, "the surface runs of section %d cover %d primitives, but it has %d", number, covered, s.NumPrimitive)
	}
}

// appendBounds appends the box around each primitive of a section. One that holds no triangle has an empty box.
func (c *checker) appendBounds(bounds []Domain, number int) []Domain {
	s := &c.tree.Sections[number]
	for i := range s.NumPrimitive {
		box := emptyDomain
		if p := c.tree.primitive(s, i); p.triangles() > 0 {
			for _, v := range p[:2+p.triangles()] {
				if s.NumShared >= 0 && int(v) >= s.NumPacked+s.NumShared {
					c.add(RuleTables, s.Domain, "primitive %d of section %d uses vertex %d, but the section has %d", i, number, v, s.NumPacked+s.NumShared)
				}
				if position, _, err := c.vertex(s, v); err != nil {
					c.add(RuleTables, s.Domain, "primitive %d of section %d can't be read: %v", i, number, err)
				} else {
					box.extend(position)
				}
			}
		}
		bounds = append(bounds, box)
	}
	return bounds
}

// sectionTree checks the tree over a section's primitives, and returns the box around them all.
func (c *checker) sectionTree(number int, bounds []Domain) Domain {
	s := &c.tree.Sections[number]
	content := emptyDomain
	for i := range bounds {
		content.include(&bounds[i])
	}
	if count := len(s.Nodes) / sectionNodes.size; count > 2*len(bounds)+1 {
		c.add(RuleTables, content, "section %d has %d tree nodes, too many for its %d primitives", number, count, len(bounds))
		return content
	}
	visits, err := c.walk(sectionNodes, s.Nodes, s.Domain)
	if err != nil {
		c.add(RuleReachability, content, "the tree of section %d is broken: %v", number, err)
	}
	var reached [256]bool
	for i := range visits {
		switch v := &visits[i]; {
		case v.leaf < 0:
		case int(v.leaf) >= len(bounds):
			c.add(RuleReachability, v.box, "the tree of section %d leads to primitive %d, but there are only %d", number, v.leaf, len(bounds))
		case reached[v.leaf]:
			c.add(RuleReachability, v.box, "the tree of section %d leads to primitive %d twice", number, v.leaf)
		default:
			reached[v.leaf] = true
		}
	}
	for i := range bounds {
		if !reached[i] && !c.tree.primitive(s, i).dead() {
			c.add(RuleReachability, bounds[i], "primitive %d of section %d is not in its tree, so nothing collides with it", i, number)
		}
	}
	c.containment(visits, bounds, func(v *visit, below Domain, overhang float64) {
		c.add(RuleContainment, below, "triangles stick out of box %d of section %d by %.3g m, which leaves a hole", v.index, number, overhang)
	})
	return content
}

func (c *checker) topTree(contents []Domain) {
	t := c.tree
	visits, err := c.walk(topNodes, t.Nodes, t.Domain)
	if err != nil {
		c.add(RuleReachability, emptyDomain, "the tree over the sections is broken: %v", err)
	}
	reached := make([]bool, len(contents))
	for i := range visits {
		switch v := &visits[i]; {
		case v.leaf < 0:
		case int(v.leaf) >= len(contents):
			c.add(RuleReachability, v.box, "the tree leads to section %d, but there are only %d", v.leaf, len(contents))
		case reached[v.leaf]:
			c.add(RuleReachability, v.box, "the tree leads to section %d twice", v.leaf)
		default:
			reached[v.leaf] = true
			if stored := t.Sections[v.leaf].LeafIndex; stored != int(v.index) {
				c.add(RuleTables, contents[v.leaf], "section %d names node %d as its leaf, but that is node %d", v.leaf, stored, v.index)
			}
		}
	}
	for i := range contents {
		if !reached[i] && t.Sections[i].NumPrimitive > 0 {
			c.add(RuleReachability, contents[i], "section %d is not in the tree, so nothing collides with it", i)
		}
	}
	c.containment(visits, contents, func(v *visit, below Domain, overhang float64) {
		c.add(RuleContainment, below, "triangles stick out of box %d of the tree over the sections by %.3g m, which leaves a hole", v.index, overhang)
	})
}

// containment reports each node whose box fails to hold the leaves below it, deepest first.
func (c *checker) containment(visits []visit, leaves []Domain, report func(v *visit, below Domain, overhang float64)) {
	c.below = c.below[:0]
	for range visits {
		c.below = append(c.below, emptyDomain)
	}
	for i := len(visits) - 1; i >= 0; i-- {
		v, below := &visits[i], &c.below[i]
		if v.leaf >= 0 && int(v.leaf) < len(leaves) {
			*below = leaves[v.leaf]
		}
		if *below == emptyDomain {
			continue
		}
		// Written so that a box that is not a number fails.
		if overhang := v.box.Box().Overhang(below.Box()); !(overhang <= c.slack) {
			report(v, *below, overhang)
		}
		if v.parent >= 0 {
			c.below[v.parent].include(below)
		}
	}
}
