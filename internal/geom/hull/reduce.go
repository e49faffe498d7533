package hull

import (
	"container/heap"
	"slices"
	"sort"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// leastVertices are those of a tetrahedron.
const leastVertices = 4

// Limits are the most that a hull may have. 0 is no limit, and a tetrahedron is always allowed.
type Limits struct{ Vertices, Faces, FaceVertices int }

func (l Limits) allow(h *Hull) bool {
	within := func(n, limit int) bool { return limit <= 0 || n <= limit }
	return within(len(h.Vertices), l.Vertices) && within(len(h.Faces), l.Faces) &&
		!slices.ContainsFunc(h.Faces, func(face []int) bool { return !within(len(face), l.FaceVertices) })
}

// Reduce returns a hull within the limits, on the vertices that best keep the shape, and how far outside it the farthest
// dropped vertex lies. Its Source still refers to the first input. A hull that is within the limits comes back itself.
func (h *Hull) Reduce(l Limits) (reduced *Hull, lost float64) {
	if l.allow(h) {
		return h, 0
	}
	most := len(h.Vertices)
	if l.Vertices > 0 {
		most = min(most, l.Vertices)
	}
	if l.Faces > 0 {
		most = min(most, 2*l.Faces-4) // Euler's formula
	}
	order := byImportance(h.Vertices, max(most, leastVertices))
	first := func(n int) *Hull { return h.subset(order[:n]).thinned(l.FaceVertices) }
	reduced = first(len(order))
	if !l.allow(reduced) {
		nextIsTooMany := func(added int) bool { return !l.allow(first(leastVertices + added + 1)) }
		reduced = first(leastVertices + sort.Search(len(order)-leastVertices, nextIsTooMany))
	}
	for _, v := range h.Vertices {
		if distance, _ := approach(v, reduced.Vertices, lost); distance > lost {
			lost = distance
		}
	}
	return reduced, lost
}

// subset returns the hull of some of h's vertices. If they are flat, it is the tetrahedron of h's most distant ones.
func (h *Hull) subset(vertices []int) *Hull {
	vertices = slices.Sorted(slices.Values(vertices))
	part, err := Within(pick(h.Vertices, vertices), h.tolerance)
	if err != nil {
		return h.tetrahedron()
	}
	part.Source = pick(h.Source, pick(vertices, part.Source))
	return part
}

func (h *Hull) tetrahedron() *Hull {
	corners, _ := span(h.Vertices, 0)
	slices.Sort(corners[:])
	t := &Hull{Vertices: pick(h.Vertices, corners[:]), Source: pick(h.Source, corners[:]), tolerance: h.tolerance}
	b := newBuilder(t.Vertices, geom.BoxOf(t.Vertices...), 0)
	b.start([4]int{0, 1, 2, 3})
	t.Faces = b.faces(b.links())
	t.Planes = b.planes(t.Vertices, b.links(), t.Faces)
	return t
}

// thinned drops the least important corners of each face that has too many.
func (h *Hull) thinned(faceVertices int) *Hull {
	for faceVertices > 0 {
		dropped := make([]bool, len(h.Vertices))
		for _, face := range h.Faces {
			face = slices.DeleteFunc(slices.Clone(face), func(v int) bool { return dropped[v] })
			if keep := max(faceVertices, 3); len(face) > keep {
				for _, k := range byImportance(pick(h.Vertices, face), len(face))[keep:] {
					dropped[face[k]] = true
				}
			}
		}
		if !slices.Contains(dropped, true) {
			break
		}
		h = h.subset(slices.DeleteFunc(sequence(len(h.Vertices)), func(v int) bool { return dropped[v] }))
	}
	return h
}

// byImportance returns the first count of the corners of a convex shape, each the farthest from the hull of those before.
func byImportance(corners []geom.Vec, count int) []int {
	seed, dimensions := span(corners, Rounding(corners)/4)
	order := slices.Clone(seed[:dimensions+1])
	chosen := pick(corners, order)
	var queue candidates
	for i, p := range corners {
		if !slices.Contains(order, i) {
			distance, _ := approach(p, chosen, 0)
			queue = append(queue, candidate{index: i, distance: distance, measuredAt: len(chosen)})
		}
	}
	heap.Init(&queue)
	// Distances only shrink as the hull grows, so only the one on top needs to be fresh.
	for len(order) < count && len(queue) > 0 {
		top := &queue[0]
		if top.measuredAt == len(chosen) {
			order = append(order, top.index)
			chosen = append(chosen, corners[top.index])
			heap.Pop(&queue)
			continue
		}
		top.distance, _ = approach(corners[top.index], chosen, 0)
		top.measuredAt = len(chosen)
		heap.Fix(&queue, 0)
	}
	return order
}

type candidate struct {
	index      int
	distance   float64
	measuredAt int // how many corners were chosen then
}

// candidates is a heap with the farthest on top.
type candidates []candidate

func (c candidates) Len() int           { return len(c) }
func (c candidates) Less(i, j int) bool { return c[i].distance > c[j].distance }
func (c candidates) Swap(i, j int)      { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)        { *c = append(*c, x.(candidate)) }

func (c *candidates) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}
