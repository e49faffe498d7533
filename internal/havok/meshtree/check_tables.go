package meshtree

import "github.com/hkxkit/hkxkit/internal/scene"

// checkRanges tests a section's counts against the format's limits and the tree's arrays.
func (c *checker) checkRanges(number int) {
	t := c.tree
	s := &t.Sections[number]
	shared := max(s.NumShared, 0)
	if s.NumPrimitive > maxPrimitives {
		c.faults.add(scene.RuleTables, s.Domain, "section %d has %d primitives, and the format allows %d", number, s.NumPrimitive, maxPrimitives)
	}
	if count := s.NumPacked + shared; count > maxVertices {
		c.faults.add(scene.RuleTables, s.Domain, "section %d has %d vertices, and the format allows %d", number, count, maxVertices)
	}
	if !within(s.FirstPacked, s.NumPacked, len(t.PackedVertices)) {
		c.faults.add(scene.RuleTables, s.Domain, "section %d claims %d packed vertices from number %d, of %d in all",
			number, s.NumPacked, s.FirstPacked, len(t.PackedVertices))
	}
	if !within(s.FirstShared, shared, len(t.SharedIndices)) {
		c.faults.add(scene.RuleTables, s.Domain, "section %d claims %d shared indices from number %d, of %d in all",
			number, s.NumShared, s.FirstShared, len(t.SharedIndices))
	}
}

// checkRuns tests that a section's data runs cover its primitives, each once.
func (c *checker) checkRuns(number int) {
	s := &c.tree.Sections[number]
	runs, err := c.tree.runsOf(s)
	if err != nil {
		c.faults.add(scene.RuleTables, s.Domain, "section %d has no surfaces: %v", number, err)
		return
	}
	covered := 0
	for _, run := range runs {
		if int(run.Index) != covered {
			c.faults.add(scene.RuleTables, s.Domain, "a surface run of section %d starts at primitive %d instead of %d", number, run.Index, covered)
			return
		}
		covered += int(run.Count)
	}
	if covered != s.NumPrimitive {
		c.faults.add(scene.RuleTables, s.Domain, "the surface runs of section %d cover %d primitives, but it has %d", number, covered, s.NumPrimitive)
	}
}
