package scenery

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
)

func (b builder) legs(halfX, halfY, height, radius float64) {
	for _, foot := range (geom.Box{Min: geom.V(-halfX, -halfY, 0), Max: geom.V(halfX, halfY, 0)}).Corners()[:4] {
		b.spindle("Wood", foot, geom.V(foot.X, foot.Y, height), radius)
	}
}

func (b builder) vase(height float64) {
	b.turned("China", geom.Vec{}, geom.V(0, 0, height), 2*b.detail, func(way float64) float64 {
		return height * (0.25 + 0.12*math.Sin(5*way))
	})
}

func (b builder) chair() {
	b.legs(0.19, 0.19, 0.44, 0.018)
	b.lump("Cloth", geom.V(0, 0, 0.45), geom.V(0.23, 0.23, 0.035), 0.8, 0)
	b.box("Wood", geom.V(-0.22, 0.19, 0.75), geom.V(0.22, 0.215, 0.92))
	for _, x := range []float64{-0.19, 0.19} {
		b.rod("Wood", geom.V(x, 0.2, 0.44), geom.V(x, 0.2, 0.8), 0.014)
	}
}

// table adds a laid table with two chairs.
func (b builder) table() {
	b.legs(0.7, 0.35, 0.73, 0.035)
	b.slab("Wood", geom.V(-0.8, -0.45, 0.72), geom.V(0.8, 0.45, 0.76))
	for range 2 * b.detail {
		b.at(b.between(-0.7, 0.7), b.between(-0.35, 0.35), 0.76, 0).vase(b.between(0.04, 0.2))
	}
	b.at(0.1, 0.7, 0, b.between(-0.3, 0.3)).chair()
	b.at(-0.1, -0.7, 0, math.Pi+b.between(-0.3, 0.3)).chair()
}

func (b builder) sofa() {
	b.lump("Cloth", geom.V(0, 0, 0.2), geom.V(1, 0.42, 0.2), 0.9, 0)
	for _, x := range []float64{-0.45, 0.45} {
		b.lump("Cloth", geom.V(x, -0.05, 0.43), geom.V(0.44, 0.38, 0.09), 0.7, 0.02)
		b.lump("Cloth", geom.V(x, 0.32, 0.65), geom.V(0.46, 0.13, 0.28), 0.7, 0.02)
		b.lump("Cloth", geom.V(2.2*x, 0, 0.42), geom.V(0.11, 0.42, 0.24), 0.7, 0)
	}
}

func (b builder) bookcase() {
	b.box("Wood", geom.V(-0.6, 0.13, 0), geom.V(0.6, 0.15, 1.9))
	for _, x := range []float64{-0.62, 0.6} {
		b.box("Wood", geom.V(x, -0.15, 0), geom.V(x+0.02, 0.15, 1.9))
	}
	for shelf := range 5 {
		z := 0.05 + 0.38*float64(shelf)
		b.box("Wood", geom.V(-0.6, -0.15, z), geom.V(0.6, 0.13, z+0.02))
		x := -0.59
		for range min(4*b.detail, 24) {
			thickness := b.between(0.02, 0.055)
			b.box("Paper", geom.V(x, b.between(-0.12, -0.04), z+0.02), geom.V(x+thickness, 0.12, z+b.between(0.2, 0.32)))
			x += thickness + 0.002
		}
	}
}

func (b builder) plant() {
	b.vase(0.4)
	b.rod("Wood", geom.V(0, 0, 0.3), geom.V(0, 0, 1), 0.012)
	b.leaves(geom.V(0, 0, 1), 0.35, 0.12, 25*b.detail)
}

// cupboard adds a closed chest with handles, and with things inside that nothing can reach.
func (b builder) cupboard() {
	b.slab("Wood", geom.V(-0.5, -0.25, 0), geom.V(0.5, 0.25, 1.1))
	for _, x := range []float64{-0.25, 0.25} {
		b.lump("Metal", geom.V(x/4, -0.26, 0.7), geom.Splat(0.015), 0, 0)
		b.at(x, 0, 0.4, 0).vase(0.3)
	}
}
