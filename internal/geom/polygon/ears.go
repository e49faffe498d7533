package polygon

import (
	"container/heap"

	"gonum.org/v1/gonum/spatial/r2"
)

// Sound faces need a small part of this many search steps for each corner. It bounds the time that a tangled one takes.
const stepsPerCorner = 2000

type corner struct {
	at         r2.Vec
	prev, next int
	version    int // counts the changes of neighbour, which outdate its place in the queue
	blocks     bool
}

// clipper cuts off ears, the shortest cut first, which keeps the triangles compact and the searches local.
type clipper struct {
	corners []corner
	queue   queue
	dents   *tree
	steps   int
}

func clipEars(triangles [][3]uint32, outline []r2.Vec, face []uint32) (_ [][3]uint32, clean bool) {
	c := newClipper(outline)
	left := len(face)
	last := 0
	for left > 3 && len(c.queue) > 0 && c.steps < stepsPerCorner*len(face) {
		cut := heap.Pop(&c.queue).(candidate)
		ear := c.corners[cut.corner]
		if cut.version == ear.version && c.isEar(cut.corner) {
			triangles = append(triangles, [3]uint32{face[ear.prev], face[cut.corner], face[ear.next]})
			c.remove(cut.corner)
			left--
			last = ear.next
		}
	}
	clean = true
	for i := c.corners[last].next; left > 2; i = c.corners[i].next {
		left--
		next := c.corners[i].next
		triangles = append(triangles, [3]uint32{face[last], face[i], face[next]})
		clean = clean && turn(outline[last], outline[i], outline[next]) >= 0
	}
	return triangles, clean
}

func newClipper(outline []r2.Vec) *clipper {
	n := len(outline)
	c := &clipper{corners: make([]corner, n)}
	for i, p := range outline {
		c.corners[i] = corner{at: p, prev: (i + n - 1) % n, next: (i + 1) % n}
	}
	var dents []int
	for i := range c.corners {
		c.update(i)
		if c.corners[i].blocks {
			dents = append(dents, i)
		}
	}
	c.dents = c.newTree(dents)
	return c
}

func (c *clipper) triangle(i int) [3]r2.Vec {
	return [3]r2.Vec{c.corners[c.corners[i].prev].at, c.corners[i].at, c.corners[c.corners[i].next].at}
}

// update queues a corner that is convex, or that is a repeated point or a spike and so goes at no loss.
func (c *clipper) update(i int) {
	t := c.triangle(i)
	corner := &c.corners[i]
	bend := turn(t[0], t[1], t[2])
	corner.version++
	corner.blocks = bend <= 0
	if bend > 0 {
		heap.Push(&c.queue, candidate{length: r2.Norm2(r2.Sub(t[2], t[0])), corner: i, version: corner.version})
	} else if bend == 0 && r2.Dot(r2.Sub(t[1], t[0]), r2.Sub(t[2], t[1])) <= 0 {
		heap.Push(&c.queue, candidate{corner: i, version: corner.version})
	}
}

func (c *clipper) isEar(i int) bool {
	t := c.triangle(i)
	return turn(t[0], t[1], t[2]) == 0 || !c.blocked(c.dents, t)
}

func (c *clipper) remove(i int) {
	ear := &c.corners[i]
	ear.version++
	ear.blocks = false
	c.corners[ear.prev].next = ear.next
	c.corners[ear.next].prev = ear.prev
	c.update(ear.prev)
	c.update(ear.next)
}

type candidate struct {
	length          float64
	corner, version int
}

type queue []candidate

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, k int) bool { return q[i].length < q[k].length }
func (q queue) Swap(i, k int)      { q[i], q[k] = q[k], q[i] }
func (q *queue) Push(x any)        { *q = append(*q, x.(candidate)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
