package engine

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

type hullVerdict struct{ rays, distances, drops score }

func (v hullVerdict) passed() bool {
	return v.rays.passed() && v.distances.passed() && v.drops.passed()
}

// hullJudge compares the engine's answers on a loaded hull with brute force on its faces.
type hullJudge struct {
	engine  *engine
	hull    storedHull
	surface geom.Mesh
	faces   soup
	size    float64
	slop    float64
	random  *rand.Rand
}

func (e *engine) newHullJudge(h storedHull) *hullJudge {
	surface := h.surface()
	size := surface.Bounds().Diagonal()
	return &hullJudge{engine: e, hull: h, surface: surface, faces: soupOf(surface), size: size, slop: 0.001 + size/1000, random: solids.Random(1)}
}

func (e *engine) judgeHull(h storedHull) hullVerdict {
	j := e.newHullJudge(h)
	return hullVerdict{rays: j.rays(200), distances: j.distances(200), drops: j.drops(4)}
}

// inward returns a segment from outside the hull to a point within it.
func (j *hullJudge) inward() segment {
	inside := j.faces.randomPoint(j.random, 1)
	for range 3 {
		inside = geom.Lerp(inside, j.surface.Vertices[j.random.IntN(len(j.surface.Vertices))], 0.3)
	}
	outside := r3.Add(inside, r3.Scale(1.1*j.size+j.hull.Radius, solids.Direction(j.random)))
	return between(outside, inside)
}

// rays into the hull, without its radius, must hit, and on a face.
func (j *hullJudge) rays(count int) (s score) {
	var rays []segment
	for range count {
		if ray := j.inward(); j.faces.distance(ray.To.vec()) > j.slop {
			rays = append(rays, ray)
		}
	}
	bare := j.hull
	bare.Radius = 0
	for i, got := range j.engine.castRays(j.engine.loadHull(bare), rays) {
		s.count(got == nil || j.faces.distance(rays[i].at(got.Fraction)) > j.slop)
	}
	return s
}

// distances from outside must be those to the faces, less the radius.
func (j *hullJudge) distances(count int) (s score) {
	points := make([]xyz, count)
	for i := range points {
		points[i] = j.inward().From
	}
	request := fields{"shape": j.engine.loadHull(j.hull), "points": points, "limit": 2*j.size + 1}
	for i, got := range ask[[]*float64](j.engine, "distances", request) {
		want := j.faces.distance(points[i].vec()) - j.hull.Radius
		s.count(got == nil || math.Abs(*got-want) > j.slop)
	}
	return s
}

// drops must leave the hull lying on the ground, neither in it nor above it.
func (j *hullJudge) drops(count int) (s score) {
	const height = 0.2
	const restingTolerance = 0.005
	lowest := func(place geom.Affine) float64 { return place.Bounds(j.surface.Vertices).Min.Z - j.hull.Radius }
	shape := j.engine.loadHull(j.hull)
	bodies := make([]body, count)
	for i := range bodies {
		place := solids.Pose(j.random, 1)
		place.T.Z += height - lowest(place)
		bodies[i] = bodyAt(shape, place)
		bodies[i].AngularDamping = 2
	}
	frames := j.engine.simulate(simulation{Ground: j.engine.ground(0), Gravity: gravity, Bodies: bodies, SettleSteps: 400})
	for _, rest := range frames[0] {
		s.count(!(math.Abs(lowest(rest.affine())) < restingTolerance+j.slop))
	}
	return s
}
