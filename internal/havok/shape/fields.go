package shape

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Vectors, transforms and boxes are runs of floats, whatever their classes are called. A row is four of them.

// A w lane with these top bits carries an integer in its low 24.
const (
	carrier     = 0x3F000000
	carriedMask = 0x00FFFFFF
)

// rawVec reads a row that may hold anything.
func rawVec(v object.Value, row int) geom.Vec {
	x, y, z := v.Triple(4 * row)
	return geom.V(float64(x), float64(y), float64(z))
}

func vecAt(v object.Value, row int) geom.Vec {
	p := rawVec(v, row)
	if !geom.Finite(p) {
		object.Fail("a coordinate in class %s is not a number", v.Item.Type.Name)
	}
	return p
}

func vec(v object.Value) geom.Vec { return vecAt(v, 0) }

// setVecAt leaves the row's w lane as it is.
func setVecAt(v object.Value, row int, p geom.Vec) {
	for k, x := range geom.Narrow(p) {
		v.SetLane(4*row+k, x)
	}
}

func setVec(v object.Value, p geom.Vec, w float64) {
	setVecAt(v, 0, p)
	v.SetLane(3, float32(w))
}

func carried(v object.Value, row int) int { return int(v.Word(4*row+3) & carriedMask) }

func setCarried(v object.Value, row, n int) { v.SetWord(4*row+3, carrier|uint32(n)) }

// length reads a radius or a similar size.
func length(v object.Value) float64 {
	x := v.Float()
	if !(x >= 0 && x <= math.MaxFloat32) {
		object.Fail("a radius in class %s is %g", v.Item.Type.Name, x)
	}
	return x
}

func quatAt(v object.Value, row int) geom.Quat {
	p, w := vecAt(v, row), float64(v.Lane(4*row+3))
	if !geom.Finite(geom.Splat(w)) {
		object.Fail("a rotation in class %s is not a number", v.Item.Type.Name)
	}
	return geom.Quat{p.X, p.Y, p.Z, w}
}

func setQuatAt(v object.Value, row int, q geom.Quat) {
	for k, x := range q {
		v.SetLane(4*row+k, float32(x))
	}
}

func rotation(q geom.Quat) geom.Affine { return geom.Compose(geom.Vec{}, q, geom.Splat(1)) }

// transform reads three columns and a translation, or a translation, a rotation and a scale.
func transform(v object.Value) geom.Affine {
	if isQsTransform(v) {
		return geom.Compose(vecAt(v, 0), quatAt(v, 1), vecAt(v, 2))
	}
	return geom.Affine{X: vecAt(v, 0), Y: vecAt(v, 1), Z: vecAt(v, 2), T: vecAt(v, 3)}
}

func isQsTransform(v object.Value) bool { return len(v.Raw()) == 48 }

// setTransform stores t if the field can hold it: neither kind takes a shear, and three columns take no scale.
func setTransform(v object.Value, t geom.Affine) bool {
	translation, turn, size := t.Decompose()
	if near(size, geom.Splat(1)) {
		size = geom.Splat(1)
	}
	if !sameAxes(t, geom.Compose(translation, turn, size)) || !isQsTransform(v) && size != geom.Splat(1) {
		return false
	}
	if isQsTransform(v) {
		setVecAt(v, 0, translation)
		setQuatAt(v, 1, turn)
		setVecAt(v, 2, size)
		return true
	}
	columns := rotation(turn)
	for row, column := range []geom.Vec{columns.X, columns.Y, columns.Z, translation} {
		setVecAt(v, row, column)
	}
	return true
}

// near compares directions and scales to within float32 rounding.
func near(a, b geom.Vec) bool { return geom.Largest(r3.Sub(a, b)) <= 2e-6*max(1, geom.Largest(a)) }

func sameAxes(a, b geom.Affine) bool { return near(a.X, b.X) && near(a.Y, b.Y) && near(a.Z, b.Z) }

func unturned(t geom.Affine) bool { return sameAxes(t, geom.Identity()) }

func domain(v object.Value) meshtree.Domain {
	return meshtree.Domain{Min: geom.Narrow(rawVec(v, 0)), Max: geom.Narrow(rawVec(v, 1))}
}

func setDomain(v object.Value, d meshtree.Domain) {
	setVecAt(v, 0, geom.Widen(d.Min))
	setVecAt(v, 1, geom.Widen(d.Max))
}

func aabb(v object.Value) geom.Box { return domain(v).Box() }

func setAabb(v object.Value, b geom.Box) { setDomain(v, meshtree.DomainOf(b)) }

// centredBox reads the box that hkp shapes store as a centre and half extents.
func centredBox(v object.Value) geom.Box {
	centre, half := rawVec(v.Get("aabbCenter"), 0), rawVec(v.Get("aabbHalfExtents"), 0)
	return geom.Box{Min: r3.Sub(centre, half), Max: r3.Add(centre, half)}
}

func setCentredBox(v object.Value, b geom.Box) {
	centre := geom.Widen(geom.Narrow(b.Center()))
	half := meshtree.DomainOf(geom.BoxOf(r3.Sub(b.Max, centre), r3.Sub(centre, b.Min))).Max
	setVecAt(v.Get("aabbCenter"), 0, centre)
	setVecAt(v.Get("aabbHalfExtents"), 0, geom.Widen(half))
}

func plane(v object.Value) geom.Plane {
	return geom.Plane{Normal: rawVec(v, 0), Offset: float64(v.Lane(3))}
}
