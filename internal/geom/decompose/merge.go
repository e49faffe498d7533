package decompose

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// group is the pieces that will share one hull.
type group struct {
	pieces  []*piece
	corners []geom.Vec
	cost    float64
}

func (g *group) points() []geom.Vec {
	var points []geom.Vec
	for _, p := range g.pieces {
		points = append(points, p.mesh.Vertices...)
	}
	return points
}

// union is two groups as one, and how much volume joining them adds.
type union struct {
	a, b, joined *group
	loss         float64
}

// merge joins the pair that loses least, until there are few enough groups and each earns its place.
func (m *model) merge(pieces []*piece, most int) []*group {
	var groups []*group
	var unions []union
	total := 0.0
	add := func(g *group) {
		fresh := make([]union, len(groups))
		inParallel(len(groups), func(i int) { fresh[i] = m.join(groups[i], g) })
		groups, unions = append(groups, g), append(unions, fresh...)
	}
	for _, p := range pieces {
		add(&group{[]*piece{p}, p.shell.Vertices, p.cost})
		total += p.cost
	}
	for len(unions) > 0 {
		best := unions[0]
		for _, u := range unions {
			if u.loss < best.loss {
				best = u
			}
		}
		if len(groups) <= most && m.isWorthAHull(best.loss, total) {
			break
		}
		gone := func(g *group) bool { return g == best.a || g == best.b }
		groups = slices.DeleteFunc(groups, gone)
		unions = slices.DeleteFunc(unions, func(u union) bool { return gone(u.a) || gone(u.b) })
		add(best.joined)
		total += best.loss
	}
	return groups
}

func (m *model) join(a, b *group) union {
	shell, cost := m.measure(slices.Concat(a.corners, b.corners), 0)
	return union{a, b, &group{slices.Concat(a.pieces, b.pieces), shell.Vertices, cost}, cost - a.cost - b.cost}
}
