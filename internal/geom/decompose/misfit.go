package decompose

import (
	"math"
	"slices"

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

// outline is the model with a lid on each hole of a solid, where hulls are right to lie far from any face.
type outline struct {
	geom.Mesh
	search *bvh.Surface
}

func (m *model) newOutline() *outline {
	var lidded geom.Mesh
	lidded.Append(m.mesh)
	for _, p := range m.solids {
		for _, h := range p.holes() {
			lidded.Append(h.lid)
		}
	}
	if len(lidded.Triangles) == len(m.mesh.Triangles) {
		return &outline{Mesh: m.mesh, search: m.surface()}
	}
	return &outline{Mesh: lidded, search: bvh.NewSurface(lidded)}
}

// gauge finds how far a shell and the model lie apart.
type gauge struct {
	*model
	worst  float64 // starts at the distance that is allowed
	enough float64 // from which the search can stop
	finest float64
}

// fits reports whether a shell around some pieces is within MaxError of the model, both ways.
// It need not look at the faces that come from shells that are known to fit.
func (m *model) fits(s shell, pieces []*piece, fitting ...shell) bool {
	allowed := shellShare * m.MaxError
	if s.bounds.Diagonal() <= allowed {
		return true
	}
	g := gauge{model: m, worst: allowed, enough: allowed}
	g.searchFaces(newFaces(s, fitting))
	g.searchDepths(s, pieces)
	return !g.done()
}

// misfit returns how far a shell around some pieces lies from the model, or 0 if that is within MaxError.
func (m *model) misfit(s shell, pieces []*piece) float64 {
	g := gauge{model: m, worst: m.MaxError, enough: math.Inf(1)}
	g.searchFaces(s.Mesh)
	g.searchDepths(s, pieces)
	if g.worst == m.MaxError {
		return 0
	}
	return g.worst
}

// newFaces returns the faces of a shell whose corners don't all belong to one of some older shells.
func newFaces(s shell, older []shell) geom.Mesh {
	faces := geom.Mesh{Vertices: s.Vertices, Triangles: slices.Clone(s.Triangles)}
	for _, old := range older {
		isNew := func(v uint32) bool { return !slices.Contains(old.Vertices, s.Vertices[v]) }
		faces.Triangles = slices.DeleteFunc(faces.Triangles, func(t [3]uint32) bool { return !slices.ContainsFunc(t[:], isNew) })
	}
	return faces
}

func (g *gauge) searchFaces(faces geom.Mesh) {
	g.finest = finestProbe * faces.Bounds().Diagonal()
	// The middles of the faces soon find a gross misfit, which then dismisses most of the rest.
	for i := 0; i < len(faces.Triangles) && !g.done(); i++ {
		g.probe(centroid(faces, i))
	}
	for i := range faces.Triangles {
		g.searchFace(faces.Corners(i))
	}
}

func (g *gauge) done() bool { return g.worst > g.enough }

// probe returns the model's nearest face, and the distance from it, which is negative deep in a solid.
func (g *gauge) probe(point geom.Vec) (face int, distance float64) {
	face, _, distance = g.outline().search.Nearest(point)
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
	p, q, r := g.outline().Corners(face)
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
			if r3.Norm2(p.mesh.Normal(i)) == 0 {
				continue // a strut
			}
			middle := centroid(p.mesh, i)
			a, b, c := p.mesh.Corners(i)
			for _, corner := range [...]geom.Vec{middle, a, b, c} {
				// The corner itself may lie on another face too.
				point := geom.Lerp(corner, middle, misfitSlack)
				_, _, depth := outside.Nearest(point)
				if depth > g.worst && !g.buries(point) {
					g.worst = depth
				}
			}
		}
	}
}
