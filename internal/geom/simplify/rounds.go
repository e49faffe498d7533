package simplify

import (
	"context"
	"runtime"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
)

const (
	// leastShared is the number of faces to go below which the steps are taken in their strict order, on one core.
	leastShared = 4096
	// A round removes at most this share of the faces, so that the pace can follow.
	roundShare = 1.0 / 3
)

// crew collapses edges within one district. It works through a copy of the collapser, which shares the mesh.
// Whatever concerns other districts is noted here, and done after the round.
type crew struct {
	district int32
	worker   collapser
	queue    queue
	dealt    int        // the steps that it was given
	deferred []step     // that it may not take
	unqueued []int32    // vertices whose edges it may not queue
	killed   []int32    // faces
	joined   [][2]int32 // parts
	// mostRemoved is the most faces that all crews remove in this round: their quotas, and a last step each.
	mostRemoved int
}

func (c *collapser) isWorthSharing(target int) bool {
	return c.districts.count > 1 && c.live-target > leastShared
}

// round takes the steps of the cheapest few ranks: those within districts on all cores, and then the others.
// BenchmarkSimplify shows the gain over GOMAXPROCS=1.
func (c *collapser) round(ctx context.Context, target int) error {
	last := min(c.queue.next()+c.pace.stride(), rankCount-1)
	others, dealt := c.deal(last)
	spare := min(c.live-target, int(roundShare*float64(c.live)))
	err := parallel.Each(ctx, runtime.GOMAXPROCS(0), slices.Values(c.crews), func(k *crew) error {
		k.start(c)
		k.mostRemoved = spare + len(c.crews)*2*mostFaces
		k.work(last, spare*k.dealt/max(dealt, 1))
		return nil
	})
	if err != nil {
		return err
	}
	for _, k := range c.crews {
		c.takeOver(k)
		others = append(others, k.deferred...)
	}
	for _, k := range c.crews {
		for _, v := range k.unqueued {
			c.requeue(v)
		}
	}
	for _, s := range others {
		if c.live > target {
			c.try(s)
		} else {
			c.queue.push(s, costOf(last))
		}
	}
	return nil
}

// deal hands the steps up to a rank to the crews. It returns those that belong to none, and the number of the rest.
func (c *collapser) deal(last int) (others []step, dealt int) {
	for len(c.crews) < c.districts.count {
		c.crews = append(c.crews, &crew{district: int32(len(c.crews))})
	}
	c.pace.reach(c.queue.next())
	for rank := c.queue.next(); rank <= last; rank = c.queue.next() {
		s := c.queue.pop()
		switch {
		case s.b != none && c.isOutdated(s):
		case s.b == none || c.districts.of[s.a] != c.districts.of[s.b]:
			others = append(others, s)
		default:
			k := c.crews[c.districts.of[s.a]]
			k.queue.pushAt(s, rank)
			k.dealt++
			dealt++
		}
	}
	// The crews look clusters up, which must then write nothing.
	c.clusters.joined.flatten()
	return others, dealt
}

// start makes the worker a copy of the collapser, with memory of its own to work in.
func (k *crew) start(c *collapser) {
	star := k.worker.star
	moves := k.worker.witnesses.moves
	k.worker = *c
	k.worker.star = star
	k.worker.witnesses.moves = moves
	k.worker.crew = k
	k.worker.queue = &k.queue
	k.worker.guarding.held = 0
	k.deferred = k.deferred[:0]
	k.unqueued = k.unqueued[:0]
	k.killed = k.killed[:0]
	k.joined = k.joined[:0]
}

// work takes the steps up to a rank, until it has removed more faces than its quota.
func (k *crew) work(last, quota int) {
	for k.queue.next() <= last && len(k.killed) <= quota {
		k.worker.pace.reach(k.queue.next())
		k.worker.tryCollapse(k.queue.pop())
	}
}

// mayEmptyMesh reports whether the star's faces could be the last of their mesh, given what all crews may have removed by now.
func (c *collapser) mayEmptyMesh() bool {
	if !c.star.vanishes() {
		return false
	}
	mesh := c.source.labels[c.star.anyFace()].mesh
	return c.liveOfMesh[mesh] <= c.crew.mostRemoved
}

// takeOver books what a crew has done, and takes back the steps that it has left.
func (c *collapser) takeOver(k *crew) {
	for _, f := range k.killed {
		c.countDead(f)
	}
	for _, parts := range k.joined {
		c.clusters.join(parts[0], parts[1])
	}
	c.queue.take(&k.queue)
	k.dealt = 0
	c.guarding.held += k.worker.guarding.held
	c.pace.reach(k.worker.pace.level)
	c.time = max(c.time, k.worker.time)
}
