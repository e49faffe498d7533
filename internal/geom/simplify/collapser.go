package simplify

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// mostFaces is the most faces around a vertex that may collapse. The hub of a larger fan waits for its rim to thin out.
	mostFaces = 48
	// mostLayers is the number of sides that a face has, and so the most that it can stand for.
	mostLayers = 2
	// stepsPerReport is how often the work looks at its context.
	stepsPerReport = 256
)

// collapser takes the cheapest step, again and again. A cost is the area that the step makes stray, weighted by its exposure.
type collapser struct {
	source  *source
	history *history
	slack   float64 // the distance from which a ray is stray
	bound   float64 // or 0
	// firm is the least role whose faces may never leave their plane or lose much of their area.
	firm role

	faces      []face
	vertices   []vertex
	ties       []ties // for each vertex
	clusters   clusters
	live       int   // faces
	liveOfMesh []int // faces, for each input mesh

	queue     *queue
	time      int32
	requeued  []int32 // for each vertex, the time before which its steps are out of date
	pace      pace
	witnesses witnesses
	guarding  guarding
	openings  openings
	star      star
	marks     []int32 // for each vertex, the time of the last requeueing that saw it

	districts districts
	crews     []*crew
	crew      *crew // that this copy works for, or nil in the collapser itself
}

type face struct {
	corners [3]uint32
	weight  float32
	layers  float32 // how many of the source's it stands for, where they have been pressed together
	role    role
	dead    bool
}

type vertex struct {
	soft    quadric // of all faces and borders
	stiff   quadric // of the faces that have a role
	mass    float64 // the weighted area behind soft
	area    float64
	paid    float64 // the cost of its error
	degree  int32   // the living faces
	members int32   // the source's vertices that it stands for
	held    bool    // a witness has refused one of its steps
	waiting bool    // one of its steps was refused, and may be allowed once a neighbour has moved
}

// ties is what a vertex is joined to. Without these lists the vertices hold no pointers, and the collector passes them by.
type ties struct {
	faces []int32 // some may be dead
	links []int32 // vertices across a narrow gap
}

func (c *collapser) position(v int32) geom.Vec { return c.history.positions[v] }

func (c *collapser) triangle(f int32) triangle {
	corners := &c.faces[f].corners
	positions := c.history.positions
	return triangle{positions[corners[0]], positions[corners[1]], positions[corners[2]]}
}

// run works until no more than target faces are left, or no step is allowed.
func (c *collapser) run(ctx context.Context, target int) error {
	total := len(c.faces) - target
	for c.live > target && c.hasSteps() {
		if err := ctx.Err(); err != nil {
			return err
		}
		progress.Report(ctx, "simplifying", len(c.faces)-c.live, total)
		c.pace.aim(c.live, target)
		if !c.isWorthSharing(target) {
			c.takeSteps(target)
		} else if err := c.round(ctx, target); err != nil {
			return err
		}
	}
	progress.Report(ctx, "simplifying", total, total)
	return nil
}

// hasSteps reports whether any step is queued, after the guards have given way if they must.
func (c *collapser) hasSteps() bool {
	if c.guardsCostTooMuch() {
		c.loosenGuards()
	}
	return c.queue.next() != rankCount
}

// takeSteps takes some of the cheapest steps, in their order.
func (c *collapser) takeSteps(target int) {
	for steps := 0; steps < stepsPerReport && c.live > target && c.hasSteps(); steps++ {
		c.pace.reach(c.queue.next())
		c.try(c.queue.pop())
	}
}

func (c *collapser) try(s step) {
	if s.b == none {
		c.tryRemoval(s)
	} else {
		c.tryCollapse(s)
	}
}

func (c *collapser) isOutdated(s step) bool {
	return s.queued < c.requeued[s.a] || s.queued < c.requeued[s.b]
}

// tryCollapse takes a step if it is sound and the pace allows its full cost, and queues it again if it is only too dear.
func (c *collapser) tryCollapse(s step) {
	if c.isOutdated(s) {
		return
	}
	a := &c.vertices[s.a]
	b := &c.vertices[s.b]
	if a.degree == 0 || b.degree == 0 {
		return
	}
	if a.degree <= mostFaces && b.degree <= mostFaces {
		if !c.ownsFacesOf(s.a) || !c.ownsFacesOf(s.b) {
			c.crew.deferred = append(c.crew.deferred, s)
			return
		}
		c.gather(s.a, s.b)
		if c.crew != nil && c.mayEmptyMesh() {
			c.crew.deferred = append(c.crew.deferred, s)
			return
		}
		for p := range c.places() {
			if !c.pace.allows(p.cost) {
				c.queue.push(s, p.cost)
				return
			}
			if !c.keepsWitnesses(p.at) {
				c.hold(a)
				c.hold(b)
			} else if c.keepsOpenings(p.at) && c.staysNearSource(p.at) {
				c.collapse(p.at)
				return
			}
		}
	}
	a.waiting = true
	b.waiting = true
}

// collapse merges the ends of the star's edge at a point.
func (c *collapser) collapse(at geom.Vec) {
	kept, gone := c.star.a, c.star.b
	if c.vertices[gone].members > c.vertices[kept].members {
		kept, gone = gone, kept
	}
	c.moveWitnesses(at)
	for _, f := range c.star.dying {
		c.kill(f)
	}
	v := &c.vertices[kept]
	other := &c.vertices[gone]
	c.release(v)
	c.release(other)
	tied := &c.ties[kept]
	tied.faces = tied.faces[:0]
	for _, w := range c.star.wings {
		if w.twin != none {
			c.faces[w.twin].layers = min(c.faces[w.twin].layers+c.faces[w.face].layers, mostLayers)
			c.kill(w.face)
			continue
		}
		c.faces[w.face].corners[w.corner] = uint32(kept)
		tied.faces = append(tied.faces, w.face)
	}
	offset := r3.Sub(at, c.star.origin)
	v.soft = c.star.soft
	v.soft.follow(offset)
	v.stiff = c.star.stiff
	v.stiff.follow(offset)
	v.mass += other.mass
	v.area += other.area
	v.paid = saturated(v.soft.value, v.mass) + stiffCost*v.stiff.value
	v.members += other.members
	v.degree = int32(len(tied.faces))
	tied.links = append(tied.links, c.ties[gone].links...)
	*other = vertex{}
	c.ties[gone] = ties{}
	c.requeued[gone] = math.MaxInt32
	c.history.merge(kept, gone, at, c.time)
	c.joinClusters()
	c.requeueAround(kept)
}

func (c *collapser) kill(f int32) {
	c.faces[f].dead = true
	for _, v := range c.faces[f].corners {
		c.vertices[v].degree--
	}
	if c.crew != nil {
		c.crew.killed = append(c.crew.killed, f)
	} else {
		c.countDead(f)
	}
}

func (c *collapser) countDead(f int32) {
	c.live--
	c.liveOfMesh[c.source.labels[f].mesh]--
	c.clusters.of(c.source.partOf[f]).live--
}

// livingFaces returns the faces around a vertex.
func (c *collapser) livingFaces(v int32) []int32 {
	around := &c.ties[v]
	if len(around.faces) != int(c.vertices[v].degree) {
		around.faces = slices.DeleteFunc(around.faces, func(f int32) bool { return c.faces[f].dead })
	}
	return around.faces
}

// requeueAround queues the edges of a vertex that has moved, and those of its neighbours that were waiting for that.
func (c *collapser) requeueAround(moved int32) {
	c.requeue(moved)
	for _, w := range c.star.wings {
		for _, v := range w.rim {
			if c.vertices[v].waiting && c.vertices[v].degree <= mostFaces {
				c.requeue(v)
			}
		}
	}
}

func (c *collapser) requeue(v int32) {
	c.time++
	c.requeued[v] = c.time
	c.vertices[v].waiting = false
	if !c.ownsFacesOf(v) || !c.ownsLinksOf(v) {
		c.crew.unqueued = append(c.crew.unqueued, v)
		return
	}
	c.marks[v] = c.time
	for _, f := range c.livingFaces(v) {
		for _, neighbour := range c.faces[f].corners {
			c.queueOnce(v, int32(neighbour))
		}
	}
	own := &c.ties[v]
	links := own.links[:0]
	for _, link := range own.links {
		heir := c.history.heir(link)
		isNew := c.queueOnce(v, heir)
		if isNew {
			links = append(links, heir)
		}
	}
	own.links = links
}

// queueOnce queues an edge unless this requeueing has seen its far end, and reports whether it did.
func (c *collapser) queueOnce(v, far int32) bool {
	if c.marks[far] == c.time || c.vertices[far].degree == 0 {
		return false
	}
	c.marks[far] = c.time
	c.queueEdge(v, far)
	return true
}

func (c *collapser) queueEdge(a, b int32) {
	c.queue.push(step{a: a, b: b, queued: c.time}, max(c.estimate(a, b), c.pace.free))
}
