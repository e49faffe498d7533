package edit

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Fit is how far a model and its collision lie apart, in metres, measured from points on both.
type Fit struct {
	Mean    float64 `json:"mean"`
	Largest float64 `json:"largest"`
}

const (
	fitSamples = 4000
	// noSolid stands where the index of a convex solid would, when there is none.
	noSolid = -1
)

// collider is all of a file's collision as one mesh.
type collider struct {
	mesh    geom.Mesh
	search  *bvh.Surface
	margins []float64 // for each triangle, how far outside it the collision begins
	ownerOf []int     // for each triangle its solid, or noSolid in a mesh
	solids  []convexSolid
}

type convexSolid struct {
	box    geom.Box
	planes []geom.Plane // moved out by the margin
}

func newConvexSolid(mesh geom.Mesh, margin float64) convexSolid {
	solid := convexSolid{box: mesh.Bounds().Grow(margin)}
	for i, t := range mesh.Triangles {
		normal := r3.Unit(mesh.Normal(i))
		if geom.Finite(normal) {
			solid.planes = append(solid.planes, geom.Plane{Normal: normal, Offset: -r3.Dot(normal, mesh.Vertices[t[0]]) - margin})
		}
	}
	return solid
}

// depth returns how far a point lies inside the solid, or 0.
func (s convexSolid) depth(p geom.Vec) float64 {
	if len(s.planes) == 0 || s.box.Overhang(geom.BoxOf(p)) > 0 {
		return 0
	}
	depth := math.Inf(1)
	for _, plane := range s.planes {
		depth = min(depth, -plane.Distance(p))
	}
	return max(depth, 0)
}

func newCollider(shapes []*scene.Shape, withRadius bool) *collider {
	c := &collider{}
	for _, s := range shapes {
		mesh := s.WorldMesh()
		margin := 0.0
		if withRadius && !isRound(s.Geometry.Kind) {
			margin = s.Geometry.Radius
		}
		owner := noSolid
		if s.Geometry.Kind != scene.Mesh {
			owner = len(c.solids)
			c.solids = append(c.solids, newConvexSolid(mesh, margin))
		}
		c.mesh.Append(mesh)
		for range mesh.Triangles {
			c.margins = append(c.margins, margin)
			c.ownerOf = append(c.ownerOf, owner)
		}
	}
	c.search = bvh.NewSurface(c.mesh)
	return c
}

// depth returns how far a point lies inside the solids other than one, or 0.
func (c *collider) depth(p geom.Vec, except int) (deepest float64) {
	for i, solid := range c.solids {
		if i != except {
			deepest = max(deepest, solid.depth(p))
		}
	}
	return deepest
}

// distance returns how far a point is from where the collision begins, on either side.
func (c *collider) distance(p geom.Vec) float64 {
	if depth := c.depth(p, noSolid); depth > 0 {
		return depth
	}
	triangle, _, distance := c.search.Nearest(p)
	return math.Abs(distance - c.margins[triangle])
}

// sample calls visit for about count points that are spread evenly over a mesh, the same ones every time.
func sample(m geom.Mesh, count int, visit func(triangle int, p geom.Vec)) {
	areaEach := m.Area() / float64(count)
	if !(areaEach > 0) {
		return
	}
	random := rand.New(rand.NewPCG(1, 1))
	owed := 0.5
	for i := range m.Triangles {
		a, b, c := m.Corners(i)
		owed += r3.Norm(m.Normal(i)) / 2 / areaEach
		for ; owed >= 1; owed-- {
			onEdge := geom.Lerp(b, c, random.Float64())
			visit(i, geom.Lerp(a, onEdge, math.Sqrt(random.Float64())))
		}
	}
}

func measureFit(model geom.Mesh, shapes []*scene.Shape, withRadius bool) *Fit {
	c := newCollider(shapes, withRadius)
	fit := &Fit{}
	count := 0
	add := func(distance float64) {
		count++
		fit.Mean += (distance - fit.Mean) / float64(count)
		fit.Largest = max(fit.Largest, distance)
	}
	sample(model, fitSamples, func(_ int, p geom.Vec) { add(c.distance(p)) })
	for i := 0; i < len(model.Vertices); i += 1 + len(model.Vertices)/fitSamples {
		fit.Largest = max(fit.Largest, c.distance(model.Vertices[i]))
	}
	if count == 0 {
		return fit
	}
	search := bvh.NewSurface(model)
	// A face that lies this close to another hull is not where the collision begins.
	seam := model.Bounds().Diagonal() / 500
	sample(c.mesh, fitSamples, func(i int, p geom.Vec) {
		outward := r3.Unit(c.mesh.Normal(i))
		beyond := r3.Add(p, r3.Scale(c.margins[i]+seam, outward))
		if c.depth(beyond, c.ownerOf[i]) == 0 {
			_, _, distance := search.Nearest(r3.Add(p, r3.Scale(c.margins[i], outward)))
			add(distance)
		}
	})
	return fit
}
