package gltf

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// pose is a node's transform.
type pose struct {
	translation geom.Vec
	rotation    geom.Quat
	scale       geom.Vec
}

var (
	noRotation = geom.Quat{0, 0, 0, 1}
	noPose     = pose{rotation: noRotation, scale: geom.Splat(1)}
)

// nearestPose returns a pose close to local that can be inverted, so that children and vertices can make up the difference.
// Every number is a float32, so that all readers place the node alike.
func nearestPose(local geom.Affine) pose {
	translation, rotation, scale := local.Decompose()
	p := pose{geom.Widen(geom.Narrow(translation)), noRotation, geom.Splat(1)}
	if !geom.Finite(p.translation) {
		p.translation = geom.Vec{}
	}
	if !local.Finite() || local.Det() == 0 {
		return p
	}
	for i, x := range rotation {
		p.rotation[i] = float64(float32(math.Copysign(1, rotation[3]) * x))
	}
	p.scale = geom.V(keptScale(scale.X), keptScale(scale.Y), keptScale(scale.Z))
	return p
}

// keptScale drops a scale that is only rounding, and one so extreme that it would magnify the rounding of others.
func keptScale(s float64) float64 {
	if size := math.Abs(s); math.Abs(size-1) < 1e-4 || size < 1e-3 || size > 1e3 {
		return math.Copysign(1, s)
	}
	return float64(float32(s))
}

func (p pose) affine() geom.Affine { return geom.Compose(p.translation, p.rotation, p.scale) }

func (t *text) pose(p pose, digits precision) {
	if p.translation != (geom.Vec{}) {
		t.raw(`,"translation":`).vector(digits, p.translation)
	}
	if p.rotation != noRotation {
		t.raw(`,"rotation":`).numbers(digits, p.rotation[:]...)
	}
	if p.scale != geom.Splat(1) {
		t.raw(`,"scale":`).vector(digits, p.scale)
	}
}

func (t *text) vector(digits precision, v geom.Vec) *text { return t.numbers(digits, v.X, v.Y, v.Z) }
