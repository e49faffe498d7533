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

const fitSamples = 4000

// collider is all of a file's collision as one surface.
type collider struct {
	geom.Mesh
	search  *bvh.Surface
	margins []float64 // for each triangle, how far outside it the collision begins
	ownerOf []int     // for each triangle its solid, or -1 in a mesh
	solids  []convexSolid
}

type convexSolid struct {
	box    geom.Box
	planes []geom.Plane // moved out by the margin
}

func newCollider(shapes []*scene.Shape, withRadius bool) *collider {
	c := &collider{}
	for _, s := range shapes {
		mesh, margin, owner := s.WorldMesh(), 0.0, -1
		if withRadius && !isRound(s.Geometry.Kind) {
			margin = s.Geometry.Radius
		}
		if s.Geometry.Kind != scene.Mesh {
			solid := convexSolid{box: mesh.Bounds().Grow(margin)}
			for i, t := range mesh.Triangles {
				if normal := r3.Unit(mesh.Normal(i)); geom.Finite(normal) {
					solid.planes = append(solid.planes, geom.Plane{Normal: normal, Offset: -r3.Dot(normal, mesh.Vertices[t[0]]) - margin})
				}
			}
			owner, c.solids = len(c.solids), append(c.solids, solid)
		}
		c.Append(mesh)
		for range mesh.Triangles {
			c.margins, c.ownerOf = append(c.margins, margin), append(c.ownerOf, owner)
		}
	}
	c.search = bvh.NewSurface(c.Mesh)
	return c
}

// depth returns how far a point lies inside the solids other than one, or 0.
func (c *collider) depth(p geom.Vec, except int) (deepest float64) {
	for i, solid := range c.solids {
		if i == except || solid.box.Overhang(geom.BoxOf(p)) > 0 {
			continue
		}
		depth := math.Inf(1)
		for _, plane := range solid.planes {
			depth = min(depth, -plane.Distance(p))
		}
		if len(solid.planes) > 0 {
			deepest = max(deepest, depth)
		}
	}
	return deepest
}

// distance returns how far a point is from where the collision begins, on either side.
func (c *collider) distance(p geom.Vec) float64 {
	if depth := c.depth(p, -1); depth > 0 {
		return depth
	}
	triangle, _, distance := c.search.Nearest(p)
	return math.Abs(distance - c.margins[triangle])
}

// sample calls visit for points spread evenly over a mesh, the same ones every time.
func sample(m geom.Mesh, visit func(triangle int, p geom.Vec)) {
	random, step := rand.New(rand.NewPCG(1, 1)), m.Area()/fitSamples
	for i, owed := 0, 0.5; i < len(m.Triangles) && step > 0; i++ {
		a, b, c := m.Corners(i)
		for owed += r3.Norm(m.Normal(i)) / 2 / step; owed >= 1; owed-- {
			visit(i, geom.Lerp(a, geom.Lerp(b, c, random.Float64()), math.Sqrt(random.Float64())))
		}
	}
}

func measureFit(model geom.Mesh, shapes []*scene.Shape, withRadius bool) *Fit {
	c, fit, count := newCollider(shapes, withRadius), &Fit{}, 0
	add := func(distance float64) {
		count++
		fit.Mean, fit.Largest = fit.Mean+(distance-fit.Mean)/float64(count), max(fit.Largest, distance)
	}
	sample(model, func(_ int, p geom.Vec) { add(c.distance(p)) })
	for i := 0; i < len(model.Vertices); i += 1 + len(model.Vertices)/fitSamples {
		fit.Largest = max(fit.Largest, c.distance(model.Vertices[i]))
	}
	if count == 0 {
		return fit
	}
	search, gap := bvh.NewSurface(model), model.Bounds().Diagonal()/500
	sample(c.Mesh, func(i int, p geom.Vec) {
		// A face that lies against another hull is not where the collision begins.
		outward := r3.Unit(c.Normal(i))
		if c.depth(r3.Add(p, r3.Scale(c.margins[i]+gap, outward)), c.ownerOf[i]) == 0 {
			_, _, distance := search.Nearest(r3.Add(p, r3.Scale(c.margins[i], outward)))
			add(distance)
		}
	})
	return fit
}
