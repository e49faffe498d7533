package decompose

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

const (
	// shellShare of MaxError is for shells, and the rest for what their final hulls add.
	shellShare = 0.9
	// misfitSlack is the share by which a measured misfit may fall short.
	misfitSlack = 0.05
	// finestProbe is the smallest patch of a shell that is looked at, as a share of its diagonal.
	finestProbe = 1.0 / 200
)

// gauge finds how far a shell and the model lie apart.
type gauge struct {
	*model
	worst  float64 // starts at the distance that is allowed
	enough float64 // from which the search can stop
	finest float64
}

// fits reports whether a shell around some pieces is within MaxError of the model, both ways.
func (m *model) fits(s shell, pieces []*piece) bool {
	allowed := shellShare * m.MaxError
	return s.bounds.Diagonal() <= allowed || m.measure(s, pieces, allowed, allowed) == allowed
}

// misfit returns how far a shell around some pieces lies from the model, or 0 if that is within MaxError.
func (m *model) misfit(s shell, pieces []*piece) float64 {
	worst := m.measure(s, pieces, m.MaxError, math.Inf(1))
	if worst == m.MaxError {
		return 0
	}
	return worst
}

func (m *model) measure(s shell, pieces []*piece, allowed, enough float64) float64 {
	g := gauge{model: m, worst: allowed, enough: enough, finest: finestProbe * s.bounds.Diagonal()}
	// The middles of the faces soon find a gross misfit, which then dismisses most of the rest.
	for i := 0; i < len(s.Triangles) && !g.done(); i++ {
		g.probe(centroid(s.Mesh, i))
	}
	for i := range s.Triangles {
		g.searchFace(s.Corners(i))
	}
	g.searchDepths(s, pieces)
	return g.worst
}

func (g *gauge) done() bool { return g.worst > g.enough }

// probe returns the model's nearest face, and the distance from it, which is negative deep in a solid.
func (g *gauge) probe(point geom.Vec) (face int, distance float64) {
	face, _, distance = g.surface().Nearest(point)
	if distance > g.worst && g.isSolidAt(point) {
		return face, -distance
	}
	g.worst = max(g.worst, distance)
	return face, distance
}

// searchFace halves a triangle until no point of it can be much farther from the model than the worst so far.
func (g *gauge) searchFace(a, b, c geom.Vec) {
	if g.done() {
		return
	}
	middle := r3.Scale(1.0/3, r3.Add(a, r3.Add(b, c)))
	radius := max(geom.Distance(middle, a), geom.Distance(middle, b), geom.Distance(middle, c))
	face, distance := g.probe(middle)
	bound := (1 + misfitSlack) * g.worst
	if distance+radius <= bound || radius < g.finest {
		return
	}
	// The distance from one face is convex, so it is greatest at a corner.
	p, q, r := g.mesh.Corners(face)
	near := func(corner geom.Vec) bool {
		return geom.Distance(corner, geom.NearestOnTriangle(corner, p, q, r)) <= bound
	}
	if near(a) && near(b) && near(c) {
		return
	}
	for geom.Distance(a, b) < max(geom.Distance(b, c), geom.Distance(c, a)) {
		a, b, c = b, c, a
	}
	half := geom.Lerp(a, b, 0.5)
	g.searchFace(a, half, c)
	g.searchFace(half, b, c)
}

// searchDepths looks for faces that could be touched in the model, and lie deep in the shell.
func (g *gauge) searchDepths(s shell, pieces []*piece) {
	if g.done() || 3*s.stoutness() <= g.worst {
		// No ball in a convex body has a radius of more than three times its stoutness.
		return
	}
	outside := bvh.NewSurface(s.Mesh)
	for _, p := range pieces {
		for i := 0; i < len(p.mesh.Triangles) && !g.done(); i++ {
			step := r3.Scale(4*p.tolerance, r3.Unit(p.mesh.Normal(i)))
			if !geom.Finite(step) {
				continue
			}
			middle := centroid(p.mesh, i)
			a, b, c := p.mesh.Corners(i)
			for _, corner := range [...]geom.Vec{middle, a, b, c} {
				// The corner itself may lie on another face too.
				point := geom.Lerp(corner, middle, misfitSlack)
				_, _, depth := outside.Nearest(point)
				if depth > g.worst && (!g.isSolidAt(r3.Add(point, step)) || !g.isSolidAt(r3.Sub(point, step))) {
					g.worst = depth
				}
			}
		}
	}
}
