package simplify

const (
	// mostSaved is the most faces that a removal is credited with, since collapses could bring any part down to so few.
	mostSaved = 6
	// backedShare is what a ray costs that another part stops, since a few samples can't show that all are.
	backedShare = 0.03
	// removalDelay, in squares of the bound, lets the cheap collapses go first. The proof may bring a part back as it was
	// when it went, and it should be light by then.
	removalDelay = 0.1
	// areaCost is that of a square metre that no ray needs.
	areaCost = lengthCost / 1000
)

// removalCost returns the cost of removing a cluster, for each face that this saves.
func (c *collapser) removalCost(k *cluster) float64 {
	cost := k.fixed
	for i := range k.needles {
		n := &k.needles[i]
		if n.backup != none {
			if backup := c.clusters.of(n.backup); backup == k || backup.removed || backup.live == 0 {
				n.backup = c.backupOf(n, k)
			}
		}
		if n.backup == none {
			cost += n.weight
		} else {
			cost += backedShare * n.weight
		}
	}
	// Among parts that cost nothing the smaller goes first, and leaves the larger to stand in for it.
	tieBreak := areaCost * c.source.parts[k.parts[0]].area
	return cost/min(float64(k.live), mostSaved) + removalDelay*c.bound*c.bound + tieBreak
}

func (c *collapser) queueRemoval(part int32) {
	if k := c.clusters.of(part); !k.needed {
		c.queue.push(step{a: part, b: none}, c.removalCost(k))
	}
}

func (c *collapser) tryRemoval(s step) {
	k := &c.clusters.byRoot[s.a]
	if k.needed || k.live == 0 || k.live == c.liveOfMesh[c.source.parts[s.a].mesh] {
		return
	}
	if cost := c.removalCost(k); !c.pace.allows(cost) {
		c.queue.push(s, cost)
		return
	}
	rehoused := c.rehouseWitnesses(k)
	if rehoused {
		c.remove(s.a)
	}
}

// remove drops a cluster. The parts that stop its rays take them over, so that they can't all leave each other to do it.
func (c *collapser) remove(root int32) {
	k := &c.clusters.byRoot[root]
	k.removed = true
	for _, number := range k.parts {
		c.history.removed[number] = true
		for _, f := range c.source.parts[number].faces {
			if !c.faces[f].dead {
				c.kill(f)
			}
		}
	}
	for _, n := range k.needles {
		if n.backup != none {
			heir := c.clusters.of(n.backup)
			heir.needles = append(heir.needles, n)
		}
	}
	k.needles = nil
}
