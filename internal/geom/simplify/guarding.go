package simplify

const (
	// Guards may hold so many vertices for each triangle of the budget. Past that they would starve all else.
	heldShare = 0.3
	// Each loosening multiplies their reach by looser. After mostLoosenings they are given up.
	looser         = 2
	mostLoosenings = 6
)

// guarding keeps what the guards cost within a share of the budget. The witnesses of a bound have no loosenings.
type guarding struct {
	held, mostHeld int // vertices
	looseningsLeft int
}

func (c *collapser) hold(v *vertex) {
	if !v.held {
		v.held = true
		c.guarding.held++
	}
}

func (c *collapser) release(v *vertex) {
	if v.held {
		v.held = false
		c.guarding.held--
	}
}

// guardsCostTooMuch reports whether they hold more than their share, or all that is left to do.
func (c *collapser) guardsCostTooMuch() bool {
	g := &c.guarding
	return g.looseningsLeft > 0 && (g.held > g.mostHeld || g.held > 0 && c.queue.next() == rankCount)
}

func (g *guarding) gaveWay() bool { return g.looseningsLeft < mostLoosenings }

// loosenGuards lets the collision draw back farther, and queues again what they have refused.
func (c *collapser) loosenGuards() {
	c.guarding.looseningsLeft--
	for i := range c.witnesses.all {
		c.witnesses.all[i].reach *= looser
	}
	if c.guarding.looseningsLeft == 0 {
		c.witnesses.first = nones(len(c.faces))
	}
	for v := range c.vertices {
		if c.vertices[v].held {
			c.release(&c.vertices[v])
			c.requeue(int32(v))
		}
	}
	for root := range c.clusters.byRoot {
		if c.clusters.byRoot[root].live > 0 {
			c.queueRemoval(int32(root))
		}
	}
}
