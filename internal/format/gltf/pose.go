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

var noPose = pose{rotation: geom.Quat{0, 0, 0, 1}, scale: geom.Splat(1)}

// nearestPose returns a pose close to local that can be inverted, so that children and vertices can make up the difference.
// Every number is a float32, so that all readers place the node alike.
func nearestPose(local geom.Affine) pose {
	translation, rotation, scale := local.Decompose()
	p := noPose
	rounded := geom.Widen(geom.Narrow(translation))
	if geom.Finite(rounded) {
		p.translation = rounded
	}
	if !local.Finite() || local.Det() == 0 {
		return p
	}
	sign := math.Copysign(1, rotation[3])
	for i, x := range rotation {
		p.rotation[i] = float64(float32(sign * x))
	}
	p.scale = geom.V(keptScale(scale.X), keptScale(scale.Y), keptScale(scale.Z))
	return p
}

// keptScale drops a scale that is only rounding, and one so extreme that it would magnify the rounding of others.
func keptScale(scale float64) float64 {
	const (
		rounding = 1e-4
		extreme  = 1e3
	)
	size := math.Abs(scale)
	if math.Abs(size-1) < rounding || size < 1/extreme || size > extreme {
		return math.Copysign(1, scale)
	}
	return float64(float32(scale))
}

func (p pose) affine() geom.Affine { return geom.Compose(p.translation, p.rotation, p.scale) }

// shortened returns the pose to eight decimals, which keeps the JSON short. It suits a node that places no shape.
func (p pose) shortened() pose {
	const steps = 1e8
	round := func(x float64) float64 { return math.Round(x*steps) / steps }
	p.translation = geom.V(round(p.translation.X), round(p.translation.Y), round(p.translation.Z))
	p.scale = geom.V(round(p.scale.X), round(p.scale.Y), round(p.scale.Z))
	for i, x := range p.rotation {
		p.rotation[i] = round(x)
	}
	return p
}
