package edit

import (
	"math"
	"math/rand/v2"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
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
	mesh   geom.Mesh
	shapes []colliderShape // in the order of their triangles
	solids []convexSolid
}

type colliderShape struct {
	end    int     // of its triangles
	margin float64 // how far outside them the collision begins
	solid  int     // or noSolid for a mesh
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
	var meshes []geom.Mesh
	triangles := 0
	for _, s := range shapes {
		mesh := s.Geometry.Placed(s.World)
		meshes = append(meshes, mesh)
		triangles += len(mesh.Triangles)
		shape := colliderShape{end: triangles, solid: noSolid}
		if withRadius && !isRound(s.Geometry.Kind) {
			shape.margin = s.Geometry.Radius
		}
		if s.Geometry.Kind != scene.Mesh {
			shape.solid = len(c.solids)
			c.solids = append(c.solids, newConvexSolid(mesh, shape.margin))
		}
		c.shapes = append(c.shapes, shape)
	}
	c.mesh = geom.Joined(meshes...)
	return c
}

func (c *collider) shapeOf(triangle int) colliderShape {
	return c.shapes[sort.Search(len(c.shapes), func(i int) bool { return triangle < c.shapes[i].end })]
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

// sample calls visit for about count points that are spread evenly over a mesh, the same ones every time.
func sample(m geom.Mesh, count int, visit func(triangle int, p geom.Vec)) {
	areaEach := m.Area() / float64(count)
	if !(areaEach > 0) {
		return
	}
	random := rand.New(rand.NewPCG(1, 1))
	owed := 0.5
	for i := range m.Triangles {
		owed += math.Sqrt(r3.Norm2(m.Normal(i))) / 2 / areaEach
		for ; owed >= 1; owed-- {
			a, b, c := m.Corners(i)
			onEdge := geom.Lerp(b, c, random.Float64())
			visit(i, geom.Lerp(a, onEdge, math.Sqrt(random.Float64())))
		}
	}
}

// distances sums up the distances of some points.
type distances struct {
	count        int
	sum, largest float64
}

func (d *distances) add(distance float64) {
	d.count++
	d.sum += distance
	d.largest = max(d.largest, distance)
}

func measureFit(model geom.Mesh, shapes []*scene.Shape, withRadius bool) *Fit {
	c := newCollider(shapes, withRadius)
	var fromModel, fromCollision distances
	directions := []func(){
		func() { fromModel = c.distancesFrom(model) },
		func() { fromCollision = c.distancesTo(model) },
	}
	parallel.For(len(directions), func(i int) { directions[i]() })
	if fromModel.count == 0 {
		return &Fit{Largest: fromModel.largest}
	}
	return &Fit{
		Mean:    (fromModel.sum + fromCollision.sum) / float64(fromModel.count+fromCollision.count),
		Largest: max(fromModel.largest, fromCollision.largest),
	}
}

// distancesFrom measures from points on the model to where the collision begins, on either side.
// Some of its vertices count too, but only for the largest distance.
func (c *collider) distancesFrom(model geom.Mesh) (found distances) {
	search := bvh.NewSurface(c.mesh)
	distanceOf := func(p geom.Vec) float64 {
		if depth := c.depth(p, noSolid); depth > 0 {
			return depth
		}
		triangle, _, distance := search.NearestExpecting(p, DefaultTolerance)
		return math.Abs(distance - c.shapeOf(triangle).margin)
	}
	sample(model, fitSamples, func(_ int, p geom.Vec) { found.add(distanceOf(p)) })
	for i := 0; i < len(model.Vertices); i += 1 + len(model.Vertices)/fitSamples {
		found.largest = max(found.largest, distanceOf(model.Vertices[i]))
	}
	return found
}

// distancesTo measures from points where the collision begins to the model.
func (c *collider) distancesTo(model geom.Mesh) (found distances) {
	search := bvh.NewSurface(model)
	// A face that lies this close to another hull is not where the collision begins.
	seam := model.Bounds().Diagonal() / 500
	sample(c.mesh, fitSamples, func(triangle int, p geom.Vec) {
		shape := c.shapeOf(triangle)
		outward := r3.Unit(c.mesh.Normal(triangle))
		beyond := r3.Add(p, r3.Scale(shape.margin+seam, outward))
		if c.depth(beyond, shape.solid) == 0 {
			_, _, distance := search.NearestExpecting(r3.Add(p, r3.Scale(shape.margin, outward)), shape.margin+DefaultTolerance)
			found.add(distance)
		}
	})
	return found
}
