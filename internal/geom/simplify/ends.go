package simplify

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// Leaving the plane of a floor or a wall weighs so much more in the choice of a place, and in its cost.
	stiffPull = 1000
	stiffCost = 10
	// tiltShare is how much of the change in area that an error suggests goes into a first estimate, which should be low.
	tiltShare = 0.2
	// lastingShare is the part of an error's cost that goes on growing after every ray is stray.
	lastingShare = 0.05
	// middlePull draws a vertex to the middle of its edge where no plane says where it belongs.
	middlePull = 1e-4
	// lengthCost makes the shorter edge go first where all are free.
	lengthCost = 2.5e-10
)

// ends is what the two ends of an edge know together. Its quadrics start from the first end.
type ends struct {
	a, b        int32
	origin      geom.Vec
	soft, stiff quadric
	mass        float64
	paid        float64  // the cost of the errors that the ends have already
	toB         geom.Vec // from the first end to the second
	isStiff     bool     // stiff holds a plane
}

// saturated turns a sum of squared errors into stray area. A ray that meets a face at the angle θ is stray when the error
// is more than cos θ slacks, which is so for the square of the error in slacks of all rays, and never for more than all.
func saturated(squares, mass float64) float64 {
	if !(squares > 0) {
		return 0
	}
	return (1-lastingShare)*squares*mass/(squares+mass) + lastingShare*squares
}

func (c *collapser) join(e *ends, a, b int32) {
	first := &c.vertices[a]
	second := &c.vertices[b]
	e.a = a
	e.b = b
	e.origin = c.position(a)
	e.toB = r3.Sub(c.position(b), e.origin)
	back := r3.Scale(-1, e.toB)
	e.soft = second.soft
	e.soft.follow(back)
	e.soft.add(&first.soft, 1)
	e.stiff = second.stiff
	e.isStiff = first.stiff.trace()+second.stiff.trace() > 0
	if e.isStiff {
		e.stiff.follow(back)
		e.stiff.add(&first.stiff, 1)
	}
	e.mass = first.mass + second.mass
	e.paid = first.paid + second.paid
}

// best returns the point that lies nearest to all planes.
func (e *ends) best() geom.Vec {
	q := e.soft
	pull := middlePull * q.trace()
	q.addPoint(pull)
	q.slope = r3.Sub(q.slope, r3.Scale(pull/2, e.toB))
	if e.isStiff {
		q.add(&e.stiff, stiffPull)
	}
	return r3.Add(e.origin, q.lowest())
}

func (e *ends) cost(at geom.Vec) float64 {
	offset := r3.Sub(at, e.origin)
	cost := saturated(e.soft.at(offset), e.mass) - e.paid
	if e.isStiff {
		cost += stiffCost * e.stiff.at(offset)
	}
	return max(cost, 0) + lengthCost*r3.Norm2(e.toB)
}

// estimate returns a collapse's cost for each of the two faces that it usually saves, without a look at the faces.
func (c *collapser) estimate(a, b int32) float64 {
	var e ends
	c.join(&e, a, b)
	at := e.best()
	cost := e.cost(at)
	if e.isStiff {
		cost = min(cost, e.cost(c.position(a)), e.cost(c.position(b)))
	}
	// An error of d over an edge of length l changes the area around it by about d²/l² of that area.
	const shortest = 0.03
	slacks2 := max(r3.Norm2(e.toB)/(c.slack*c.slack), shortest*shortest)
	return cost * (1 + tiltShare/slacks2) / 2
}
