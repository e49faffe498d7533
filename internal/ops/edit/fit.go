package edit

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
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

// probe is a point to measure from, and how far from the other side's triangles it is meant to lie.
type probe struct {
	point  geom.Vec
	margin float64
}

// measureFit leaves out the points of the model that buries, unless it is nil, says nothing can touch.
func measureFit(model geom.Mesh, shapes []*scene.Shape, withRadius bool, buries func(geom.Vec) bool) *Fit {
	c := newCollider(shapes, withRadius)
	var modelSearch, collisionSearch *bvh.Surface
	var onModel, onCollision []probe
	preparations := []func(){
		func() { modelSearch = bvh.NewSurface(model) },
		func() { collisionSearch = bvh.NewSurface(c.mesh) },
		func() { onModel = probesOn(model) },
		func() { onCollision = c.exposedProbes(model.Bounds().Diagonal()) },
	}
	parallel.For(len(preparations), func(i int) { preparations[i]() })

	corners := someVertices(model)
	if buries != nil {
		isBuried := func(p probe) bool { return buries(p.point) }
		onModel = slices.DeleteFunc(onModel, isBuried)
		corners = slices.DeleteFunc(corners, isBuried)
	}
	toCollision := func(p probe) float64 { return c.distance(collisionSearch, p.point) }
	toModel := func(p probe) float64 {
		_, _, distance := modelSearch.NearestExpecting(p.point, p.margin+DefaultTolerance)
		return distance
	}
	distances := measureEach(onModel, toCollision)
	fit := &Fit{}
	if len(distances) > 0 {
		distances = append(distances, measureEach(onCollision, toModel)...)
		fit.Mean = floats.Sum(distances) / float64(len(distances))
	}
	// Vertices are not spread by area, so they count only for the largest distance.
	for _, distance := range append(distances, measureEach(corners, toCollision)...) {
		fit.Largest = max(fit.Largest, distance)
	}
	return fit
}

func measureEach(probes []probe, distanceOf func(probe) float64) []float64 {
	const leastParallelProbes = 256
	distances := make([]float64, len(probes))
	parallel.Ranges(len(probes), leastParallelProbes, func(start, end int) {
		for i := start; i < end; i++ {
			distances[i] = distanceOf(probes[i])
		}
	})
	return distances
}

func probesOn(model geom.Mesh) (probes []probe) {
	sample(model, fitSamples, func(_ int, p geom.Vec) { probes = append(probes, probe{point: p}) })
	return probes
}

func someVertices(model geom.Mesh) (probes []probe) {
	for i := 0; i < len(model.Vertices); i += 1 + len(model.Vertices)/fitSamples {
		probes = append(probes, probe{point: model.Vertices[i]})
	}
	return probes
}

// exposedProbes returns points where the collision of a model of some size begins.
func (c *collider) exposedProbes(size float64) (probes []probe) {
	// A face that lies this close to another hull is not where the collision begins.
	seam := size / 500
	sample(c.mesh, fitSamples, func(triangle int, p geom.Vec) {
		shape := c.shapeOf(triangle)
		outward := r3.Unit(c.mesh.Normal(triangle))
		beyond := r3.Add(p, r3.Scale(shape.margin+seam, outward))
		if c.depth(beyond, shape.solid) == 0 {
			probes = append(probes, probe{point: r3.Add(p, r3.Scale(shape.margin, outward)), margin: shape.margin})
		}
	})
	return probes
}

// distance returns how far a point is from where the collision begins, on either side. Search is over its mesh.
func (c *collider) distance(search *bvh.Surface, p geom.Vec) float64 {
	if depth := c.depth(p, noSolid); depth > 0 {
		return depth
	}
	triangle, _, distance := search.NearestExpecting(p, DefaultTolerance)
	return math.Abs(distance - c.shapeOf(triangle).margin)
}
