package hull

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// polyhedron returns the finished hull, on the points as they were before snapping.
func (b *builder) polyhedron(points []geom.Vec) *Hull {
	links := b.links()
	h := &Hull{Faces: b.faces(links)}
	vertexOf := make([]int, len(points))
	for p, link := range links {
		if len(link) > 0 {
			vertexOf[p] = len(h.Source)
			h.Source = append(h.Source, p)
		}
	}
	h.Vertices = pick(points, h.Source)
	h.Planes = b.planes(points, links, h.Faces)
	for _, face := range h.Faces {
		for k, p := range face {
			face[k] = vertexOf[p]
		}
	}
	return h
}

// merger joins facets into polygons. It only ever removes an edge whose ends keep three others,
// and never a vertex, so the surface stays a polyhedron whatever the rounding.
type merger struct {
	*builder
	degree []int // per point, the edges left
	faceOf []int // per point, the latest face that it joined, counting from 1
	after  []int // per point, its neighbours on the rim of that face
	before []int
	face   int
	queue  []rimEdge
}

// rimEdge is an edge of the growing face, and the facet beyond it.
type rimEdge struct{ from, to, beyond int }

func (b *builder) faces(links [][]int) [][]int {
	n := len(b.points)
	store := make([]int, 4*n)
	m := merger{builder: b, degree: store[:n], faceOf: store[n : 2*n], after: store[2*n : 3*n], before: store[3*n:]}
	for p, link := range links {
		m.degree[p] = len(link)
	}
	// The largest facets have the surest planes, so they go first.
	order := b.living()
	area := make([]float64, len(b.facets))
	for _, f := range order {
		area[f] = r3.Norm2(b.normal(b.facets[f].corners))
	}
	slices.SortFunc(order, func(f, g int) int { return cmp.Or(cmp.Compare(area[g], area[f]), f-g) })

	b.visit++
	faces := make([][]int, 0, len(order))
	rims := make([]int, 0, 3*len(order))
	for _, f := range order {
		if b.facets[f].visit == b.visit {
			continue
		}
		first := m.spread(f)
		rims = append(rims, first)
		for p := m.after[first]; p != first; p = m.after[p] {
			rims = append(rims, p)
		}
		faces = append(faces, slices.Clip(rims))
		rims = rims[len(rims):]
	}
	slices.SortFunc(faces, slices.Compare)
	return faces
}

// spread grows a face from one facet, and returns its lowest point.
func (m *merger) spread(seed int) int {
	f := &m.facets[seed]
	f.visit = m.visit
	m.face++
	m.queue = m.queue[:0]
	for k := range 3 {
		m.link(f, k)
	}
	lowest := slices.Min(f.corners[:])
	anchor := m.points[f.corners[0]]
	normal := m.normal(f.corners)
	for done := 0; done < len(m.queue); { // which grows meanwhile
		e := m.queue[done]
		done++
		f := &m.facets[e.beyond]
		k := f.edgeFrom(e.to)
		apex := f.corners[(k+2)%3]
		height := math.Abs(r3.Dot(normal, r3.Sub(m.points[apex], anchor)))
		if f.visit == m.visit || height > 2*m.tolerance*length(normal) || !m.canExtend(e, apex, normal) {
			continue
		}
		f.visit = m.visit
		m.degree[e.from]--
		m.degree[e.to]--
		m.link(f, (k+1)%3)
		m.link(f, (k+2)%3)
		lowest = min(lowest, apex)
		normal = r3.Add(normal, m.normal(f.corners))
	}
	return lowest
}

// link puts edge k of a facet on the rim.
func (m *merger) link(f *facet, k int) {
	from := f.corners[k]
	to := f.corners[(k+1)%3]
	m.after[from] = to
	m.before[to] = from
	m.faceOf[to] = m.face
	m.queue = append(m.queue, rimEdge{from: from, to: to, beyond: f.neighbours[k]})
}

// canExtend reports whether the face stays a convex polygon of a polyhedron when apex goes between the ends of e.
func (m *merger) canExtend(e rimEdge, apex int, normal geom.Vec) bool {
	turnsLeft := func(p, q, r int) bool { return r3.Dot(m.normal([3]int{p, q, r}), normal) > 0 }
	return m.faceOf[apex] != m.face && m.degree[e.from] > 3 && m.degree[e.to] > 3 &&
		turnsLeft(m.before[e.from], e.from, apex) && turnsLeft(e.from, apex, e.to) && turnsLeft(apex, e.to, m.after[e.to])
}

// planes returns a plane for each face, pushed out to the highest vertex.
func (b *builder) planes(points []geom.Vec, links, faces [][]int) []geom.Plane {
	// The surface is convex on the grid only, so the climb to the top may have to dip by a grid step.
	dip := leastTolerance * geom.BoxOf(points...).Diagonal() / gridSize
	planes := make([]geom.Plane, len(faces))
	seen := make([]int, len(points))
	var queue []int
	for i, face := range faces {
		normal := faceNormal(points, face)
		// A sliver can turn over or vanish when its corners leave the grid.
		const leastCosine = 0.99
		snapped := faceNormal(b.points, face)
		if math.IsNaN(normal.X) || r3.Dot(normal, snapped) < leastCosine {
			normal = snapped
		}
		top := r3.Dot(normal, points[face[0]])
		queue = append(queue[:0], face[0])
		seen[face[0]] = i + 1
		for k := 0; k < len(queue); k++ {
			for _, p := range links[queue[k]] {
				if height := r3.Dot(normal, points[p]); height >= top-dip && seen[p] != i+1 {
					top = max(top, height)
					seen[p] = i + 1
					queue = append(queue, p)
				}
			}
		}
		planes[i] = geom.Plane{Normal: normal, Offset: -top}
	}
	return planes
}

func faceNormal(points []geom.Vec, face []int) geom.Vec {
	var sum geom.Vec
	origin := points[face[0]]
	for k := 2; k < len(face); k++ {
		sum = r3.Add(sum, r3.Cross(r3.Sub(points[face[k-1]], origin), r3.Sub(points[face[k]], origin)))
	}
	n := length(sum)
	return geom.V(sum.X/n, sum.Y/n, sum.Z/n)
}
