package shape

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// A w lane with these top bits carries an integer in its low 24.
const (
	carrier     = 0x3F000000
	carriedMask = 0x00FFFFFF
)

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

func domain(v object.Value) meshtree.Domain {
	return meshtree.Domain{Min: geom.Narrow(hkmath.RawVec(v, 0)), Max: geom.Narrow(hkmath.RawVec(v, 1))}
}

func setDomain(v object.Value, d meshtree.Domain) {
	hkmath.SetVecAt(v, 0, geom.Widen(d.Min))
	hkmath.SetVecAt(v, 1, geom.Widen(d.Max))
}

func aabb(v object.Value) geom.Box { return domain(v).Box() }

func setAabb(v object.Value, b geom.Box) { setDomain(v, meshtree.DomainOf(b)) }

// centredBox reads the box that hkp shapes store as a centre and half extents.
func centredBox(v object.Value) geom.Box {
	centre := hkmath.RawVec(v.Get("aabbCenter"), 0)
	half := hkmath.RawVec(v.Get("aabbHalfExtents"), 0)
	return geom.Box{Min: r3.Sub(centre, half), Max: r3.Add(centre, half)}
}

func setCentredBox(v object.Value, b geom.Box) {
	centre := geom.Widen(geom.Narrow(b.Center()))
	half := meshtree.DomainOf(geom.BoxOf(r3.Sub(b.Max, centre), r3.Sub(centre, b.Min))).Max
	hkmath.SetVecAt(v.Get("aabbCenter"), 0, centre)
	hkmath.SetVecAt(v.Get("aabbHalfExtents"), 0, geom.Widen(half))
}

func plane(v object.Value) geom.Plane {
	return geom.Plane{Normal: hkmath.RawVec(v, 0), Offset: float64(v.Lane(3))}
}
