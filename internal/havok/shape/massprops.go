package shape

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

const massKey = 0xF100

// massSlot returns the pointer to an hknp shape's mass properties, if it has any.
func massSlot(shape object.Value) object.Value {
	for _, entry := range shape.Find("properties").Deref().Find("entries").Each {
		if entry.Get("key").Int() == massKey && entry.Get("object").Deref().Has("compressedMassProperties") {
			return entry.Get("object")
		}
	}
	return object.Value{}
}

func storedMass(shape object.Value) object.Value {
	return massSlot(shape).Deref().Find("compressedMassProperties")
}

// StatedMass returns the mass that an hknp shape's own properties state, if it has any.
func StatedMass(shape object.Value) (kilograms float64, ok bool) {
	stored := storedMass(shape)
	if !stored.Valid() {
		return 0, false
	}
	return stored.Get("mass").Float(), true
}

// solid returns the mass properties, at density 1, of everything at or below v.
func (h *Hierarchy) solid(v object.Value) mass.Properties {
	var parts []mass.Properties
	h.eachLeaf(v, geom.Identity(), func(l *leaf, t geom.Affine) { parts = append(parts, l.mass().Transformed(t)) })
	return mass.Sum(parts...)
}

// A packed vector is three signed 16-bit numbers and the top half of a float32 that scales them.
func shorts(v object.Value) (s [4]uint16) {
	if len(v.Raw()) != 8 {
		object.Fail("a packed vector in class %s has %d bytes, not 8", v.Item.Type.Name, len(v.Raw()))
	}
	for k := range s {
		s[k] = v.Item.Order().Uint16(v.Raw()[2*k:])
	}
	return s
}

func setShorts(v object.Value, s [4]uint16) {
	shorts(v)
	for k := range s {
		v.Item.Order().PutUint16(v.Raw()[2*k:], s[k])
	}
}

func packedVec(v object.Value) geom.Vec {
	s := shorts(v)
	scale := 65536 * float64(math.Float32frombits(uint32(s[3])<<16))
	return r3.Scale(scale, geom.V(float64(int16(s[0])), float64(int16(s[1])), float64(int16(s[2]))))
}

func setPackedVec(v object.Value, p geom.Vec) {
	_, exponent := math.Frexp(max(geom.Largest(p), 1e-20) / math.MaxInt16)
	s := [4]uint16{3: uint16(math.Float32bits(float32(math.Ldexp(1, exponent-16))) >> 16)}
	for k, x := range geom.Array(p) {
		s[k] = uint16(int16(math.Round(math.Ldexp(x, -exponent))))
	}
	setShorts(v, s)
}

// A part of a packed quaternion is an unsigned 16-bit number.
const (
	packedQuatZero = 0x8000
	packedQuatOne  = 30000
)

func setPackedQuat(v object.Value, q geom.Quat) {
	var s [4]uint16
	for k, x := range q {
		s[k] = uint16(packedQuatZero + math.Round(packedQuatOne*x))
	}
	setShorts(v, s)
}

func sum(v geom.Vec) float64 { return v.X + v.Y + v.Z }

// UnitInertia returns the diagonal of a solid's inertia for each unit of its mass.
func UnitInertia(p mass.Properties) geom.Vec {
	return r3.Scale(1/p.Volume, geom.V(p.Inertia[0][0], p.Inertia[1][1], p.Inertia[2][2]))
}

// RedoneInertia returns a new solid's principal moments for each unit of mass, and their axes. Tools inflate inertia for
// stability, so the moments keep the ratio that the stored ones had to the old solid's.
func RedoneInertia(stored geom.Vec, before, after mass.Properties) (geom.Vec, geom.Quat) {
	ratio := sum(stored) / sum(UnitInertia(before))
	if !(ratio > 0 && ratio < 1e6) {
		ratio = 1
	}
	moments, axes := after.Principal()
	return r3.Scale(ratio/after.Volume, moments), axes
}

// redoShapeMass brings a shape's own mass properties up to date, at their old density.
func (e *Editor) redoShapeMass(v object.Value, before mass.Properties) {
	if !massSlot(v).Valid() {
		return
	}
	after := e.solid(v)
	if !(after.Volume > 0) {
		return
	}
	e.Holders.Own(v.Get("properties"), "")
	stored := e.Holders.Own(massSlot(v), "").Get("compressedMassProperties")
	oldMass := stored.Get("mass").Float()
	density := oldMass / stored.Get("volume").Float()
	if !(density > 0 && density < math.MaxFloat32) {
		density = 1
	}
	moments, axes := RedoneInertia(r3.Scale(1/oldMass, packedVec(stored.Get("inertia"))), before, after)
	setPackedVec(stored.Get("centerOfMass"), after.Center)
	setPackedVec(stored.Get("inertia"), r3.Scale(density*after.Volume, moments))
	setPackedQuat(stored.Get("majorAxisSpace"), axes)
	stored.Get("mass").SetFloat(density * after.Volume)
	stored.Get("volume").SetFloat(after.Volume)
}

func packedQuat(v object.Value) (q geom.Quat) {
	for k, part := range shorts(v) {
		q[k] = (float64(part) - packedQuatZero) / packedQuatOne
	}
	return q
}

// MassGrowth returns the factor by which a transform changes a mass.
func MassGrowth(by geom.Similarity, keepMass bool) float64 {
	if keepMass {
		return 1
	}
	return math.Pow(by.Factor(), 3)
}

func (e *Editor) transformMass(v object.Value, by geom.Similarity, keepMass bool) {
	if !massSlot(v).Valid() {
		return
	}
	e.Holders.Own(v.Get("properties"), "")
	stored := e.Holders.Own(massSlot(v), "").Get("compressedMassProperties")
	growth := MassGrowth(by, keepMass)
	centre := stored.Get("centerOfMass")
	inertia := stored.Get("inertia")
	axes := stored.Get("majorAxisSpace")
	setPackedVec(centre, by.Point(packedVec(centre)))
	setPackedVec(inertia, r3.Scale(growth*by.Factor()*by.Factor(), packedVec(inertia)))
	setPackedQuat(axes, by.Rotation(packedQuat(axes)))
	hkmath.ScaleNumbers(stored, growth, "mass")
	hkmath.ScaleNumbers(stored, math.Pow(by.Factor(), 3), "volume")
}

// hasMass reports whether a shape has mass properties. Those that can't be read count as none.
func hasMass(shape object.Value) bool {
	slot, err := object.TryFor(func() object.Value { return massSlot(shape) })
	return err == nil && slot.Valid()
}
