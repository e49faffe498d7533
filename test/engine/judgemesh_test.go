package engine

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// score is how many tries there were, and in how many the engine and brute force disagreed.
type score struct{ tried, failed int }

func (s *score) count(failed bool) {
	s.tried++
	if failed {
		s.failed++
	}
}

func (s score) passed() bool { return s.tried > 0 && s.failed == 0 }

type meshVerdict struct{ rays, casts, drops score }

func (v meshVerdict) passed() bool { return v.rays.passed() && v.casts.passed() && v.drops.passed() }

const ballRadius = 0.1

// meshJudge compares the engine's answers on a loaded mesh with brute force on its exported triangles.
type meshJudge struct {
	engine    *engine
	shape     shapeID
	ball      shapeID
	triangles soup
	bounds    geom.Box
	slop      float64 // how far from a triangle the engine may take it to be
	random    *rand.Rand
}

// judgeMesh tries so many rays, a tenth as many casts of a ball, and a fortieth as many drops.
func (e *engine) judgeMesh(m storedMesh, rays int) meshVerdict {
	exported := m.geometry.Transformed(geom.Translation(geom.V(0, 0, m.lift)))
	j := meshJudge{
		engine:    e,
		shape:     e.loadMesh(m),
		ball:      e.ball(ballRadius),
		triangles: soupOf(exported),
		bounds:    exported.Bounds(),
		slop:      meshtree.Slack(exported.Bounds()),
		random:    solids.Random(1),
	}
	if m.flatQuads == nil {
		// The engine flattens a marked quad.
		j.slop += 2 * meshtree.FlatTolerance
	}
	return meshVerdict{rays: j.rays(rays), casts: j.casts(rays / 10), drops: j.drops(rays / 40)}
}

// aimRay takes turns: through the whole mesh, at a triangle, near a corner, and near a corner along an axis.
func (j *meshJudge) aimRay(turn int) segment {
	const nearCorner = 0.05
	r := j.random
	reach := 0.05 + r.Float64()
	switch turn % 4 {
	case 0:
		return through(randomPointIn(r, j.bounds), solids.Direction(r), j.bounds.Diagonal())
	case 1:
		return through(j.triangles.randomPoint(r, 1), solids.Direction(r), reach)
	case 2:
		return through(j.triangles.randomPoint(r, nearCorner), solids.Direction(r), reach)
	}
	axes := []geom.Vec{geom.V(1, 0, 0), geom.V(0, -1, 0), geom.V(0, 0, -1)}
	return through(j.triangles.randomPoint(r, nearCorner), axes[r.IntN(len(axes))], reach)
}

// rays must not pass a triangle that they surely cross, nor hit where there is none.
func (j *meshJudge) rays(count int) (s score) {
	rays := make([]segment, count)
	for i := range rays {
		rays[i] = j.aimRay(i)
	}
	for i, got := range j.engine.castRays(j.shape, rays) {
		along := r3.Sub(rays[i].To.vec(), rays[i].From.vec())
		stop := math.Inf(1)
		if got != nil {
			stop = got.Fraction
			if math.Abs(r3.Cos(got.Normal.vec(), along)) < 0.01 {
				continue // a ray in a triangle's plane has no right answer
			}
		}
		slop := j.slop + 1e-6*r3.Norm(along)
		crossings := j.triangles.near(rays[i], 100*slop).crossings(rays[i], slop)
		missed := slices.ContainsFunc(crossings, func(c crossing) bool { return c.sure && c.fraction+c.slack < stop })
		explained := slices.ContainsFunc(crossings, func(c crossing) bool { return math.Abs(c.fraction-stop) <= c.slack })
		s.count(missed || got != nil && !explained)
	}
	return s
}

// casts of a ball must stop touching the mesh, and not pass through it on the way.
func (j *meshJudge) casts(count int) (s score) {
	const length = 0.5
	const castTolerance = 0.002
	var paths []segment
	for range count {
		target := j.triangles.randomPoint(j.random, 1)
		start := r3.Add(target, r3.Scale(length, solids.Direction(j.random)))
		if j.isClear(start, ballRadius+0.01) {
			paths = append(paths, between(start, target))
		}
	}
	slop := j.slop + castTolerance
	for i, got := range ask[[]*hit](j.engine, "castBalls", fields{"shape": j.shape, "ball": j.ball, "segments": paths}) {
		nearby := j.triangles.near(paths[i], ballRadius+0.01)
		gapAt := func(fraction float64) float64 { return nearby.distance(paths[i].at(fraction)) - ballRadius }
		failed := got == nil || math.Abs(gapAt(got.Fraction)) > slop
		for fraction := 0.0; !failed && fraction < got.Fraction; fraction += max(gapAt(fraction), 0.005) / length {
			failed = gapAt(fraction) < -slop
		}
		s.count(failed)
	}
	return s
}

func (j *meshJudge) isClear(p geom.Vec, radius float64) bool {
	return j.triangles.near(between(p, p), radius).distance(p) > radius
}

// drops of a ball must never take its centre through a triangle.
func (j *meshJudge) drops(count int) (s score) {
	const height = 0.3
	const steps = 36
	const farthest = 2 // that a ball gets in so many steps
	level := slices.DeleteFunc(slices.Clone(j.triangles), func(t *triangle) bool { return math.Abs(t.normal.Z) < 0.7 })
	var balls []body
	for range count {
		start := r3.Add(level.randomPoint(j.random, 1), geom.V(0, 0, height))
		if j.isClear(start, ballRadius) {
			balls = append(balls, bodyAt(j.ball, geom.Translation(start)))
		}
	}
	frames := j.engine.simulate(simulation{Ground: j.shape, Gravity: gravity, Bodies: balls, Steps: steps})
	for i, ball := range balls {
		nearby := j.triangles.near(segment{From: ball.Position, To: ball.Position}, farthest)
		fellThrough := false
		for step := range steps {
			moved := segment{From: frames[step][i].Position, To: frames[step+1][i].Position}
			fellThrough = fellThrough || len(nearby.near(moved, 0).crossings(moved, 0)) > 0
		}
		s.count(fellThrough)
	}
	return s
}
