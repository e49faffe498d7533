package scenery

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// Street returns 80 m of road between shops that can be entered, with cars, lamps, trees and litter.
func Street(detail int) *Model {
	const shops, frontage = 8, 10.0
	b := newBuilder(3, detail)
	b.add("Asphalt", grid(20*detail, 4*detail, func(u, v float64) geom.Vec {
		return geom.V(80*u-40, 8*v-4, 0.08*math.Sin(math.Pi*v))
	}))
	for _, side := range []builder{b, b.at(0, 0, 0, math.Pi)} {
		side.slab("Stone", geom.V(-40, 4, -0.1), geom.V(40, 8, 0.15))
		for i := range shops {
			lot := side.at(frontage*float64(i)-40, 0, 0, 0)
			lot.at(0, 8, 0.15, 0).shop(frontage, 2+b.random.IntN(3))
			lot.at(1, 4.5, 0.15, 0).lamp()
			lot.at(b.between(3, 7), 2.9, 0.03, b.between(-0.05, 0.05)).car()
			if i%2 == 0 {
				lot.at(8.5, 5, 0.15, 0).tree(b.between(4, 6))
			}
			for range 3 * detail {
				lot.at(b.between(0, frontage), b.between(4.2, 6), 0.15, 0).vase(b.between(0.05, 0.15))
			}
		}
	}
	return b.model
}

func (b builder) shop(width float64, storeys int) {
	height := storey * float64(storeys)
	b.slab("Boards", geom.V(0, 0, -0.2), geom.V(width, 8, 0))
	b.wall("a shop's door", width, 0.3, []float64{5}, []float64{2, 8})
	for level := 1; level < storeys; level++ {
		upper := b.at(0, 0, storey*float64(level), 0)
		upper.wall("", width, 0.3, nil, []float64{2, 5, 8})
		upper.rod("Stone", geom.V(0, -0.15, 0), geom.V(width, -0.15, 0), 0.08)
	}
	b.slab("Brick", geom.V(0, 0.15, 0), geom.V(0.2, 8, height))
	b.slab("Brick", geom.V(width-0.2, 0.15, 0), geom.V(width, 8, height))
	b.slab("Brick", geom.V(0.2, 7.8, 0), geom.V(width-0.2, 8, height))
	b.slab("Tiles", geom.V(0, -0.4, height), geom.V(width, 8, height+0.25))
	b.rod("Metal", geom.V(0.4, -0.22, 0), geom.V(0.4, -0.22, height), 0.05)
	b.add("Cloth", grid(6*b.detail, b.detail, func(u, v float64) geom.Vec {
		return geom.V(0.8+2.6*u, -0.15-1.2*v, 2.9-0.5*v*v+0.03*math.Sin(30*u))
	}))
}

func (b builder) lamp() {
	b.spindle("Metal", geom.Vec{}, geom.V(0, 0, 5), 0.07)
	b.rod("Metal", geom.V(0, 0, 4.9), geom.V(0, -1.4, 5.3), 0.04)
	b.lump("Glass", geom.V(0, -1.5, 5.25), geom.V(0.15, 0.3, 0.1), 0.3, 0)
}

func (b builder) car() {
	b.lump("Metal", geom.V(0, 0, 0.6), geom.V(2.1, 0.85, 0.35), 0.75, 0)
	b.lump("Glass", geom.V(-0.2, 0, 1.05), geom.V(1.15, 0.75, 0.42), 0.5, 0)
	b.lump("Metal", geom.V(1.4, 0, 0.6), geom.Splat(0.2), 0.5, 0.1) // the engine, which is buried
	for _, hub := range (geom.Box{Min: geom.V(-1.3, -0.8, 0.32), Max: geom.V(1.3, 0.8, 0.32)}).Corners()[:4] {
		upright := geom.Compose(hub, geom.Quat{1, 0, 0, 1}, geom.Splat(1))
		b.add("Rubber", solids.Torus(0.22, 0.1, 4+3*b.detail, 3+b.detail).Transformed(upright))
	}
}

func (b builder) tree(height float64) {
	fork := geom.V(0, 0, height/2)
	b.spindle("Wood", geom.V(0, 0, -0.3), fork, height/30)
	for range 5 {
		sin, cos := math.Sincos(b.anyTurn())
		tip := r3.Add(fork, r3.Scale(height/4, geom.V(cos, sin, b.between(0.5, 1.6))))
		b.rod("Wood", fork, tip, height/90)
		b.lump("Leaves", tip, geom.Splat(height/8), 0, 0.15)
		b.leaves(tip, height/5, 0.22, 25*b.detail)
	}
}

// Garden returns 30 by 30 m of uneven ground with trees, bushes, rocks, grass, a fence and a terrace.
func Garden(detail int) *Model {
	b := newBuilder(4, detail)
	ground := func(x, y float64) float64 {
		return 0.5*math.Sin(x/4)*math.Cos(y/5) + 0.1*math.Sin(0.9*x+1.3*y) + 0.015*math.Sin(5*x)*math.Sin(6*y) - 0.7
	}
	anywhere := func() builder {
		x := b.between(-14, 14)
		y := b.between(-8, 14)
		return b.at(x, y, ground(x, y), b.anyTurn())
	}
	b.add("Grass", grid(25*detail, 25*detail, func(u, v float64) geom.Vec {
		return geom.V(30*u-15, 30*v-15, ground(30*u-15, 30*v-15))
	}))
	for range 10 {
		anywhere().tree(b.between(3, 7))
	}
	for range 25 {
		size := b.between(0.3, 0.9)
		bush := anywhere()
		bush.lump("Leaves", geom.V(0, 0, size/2), geom.Splat(size), 0, 0.12)
		bush.leaves(geom.V(0, 0, size/2), 1.2*size, 0.08, 30*detail)
	}
	for range 120 {
		size := 0.03 / b.between(0.04, 1)
		anywhere().lump("Stone", geom.Vec{}, geom.V(size, 0.7*size, 0.5*size), 0.2, 0.15)
	}
	for range 800 * detail {
		height := b.between(0.08, 0.3)
		anywhere().add("Grass", grid(1, 2, func(u, v float64) geom.Vec { return geom.V(0.015*u*(1.1-v), 0.08*v*v, height*v) }))
	}
	for i := range 190 {
		x := 0.15*float64(i) - 14
		b.at(x, 14.5, ground(x, 14.5), 0).box("Wood", geom.V(0, 0, -0.1), geom.V(0.09, 0.02, 1.2))
	}
	b.terrace()
	return b.model
}

// Foliage returns nothing but leaves, 20,000 for each step of detail, in 200 bushes on 40 by 40 m.
// It is the worst case for the simplifier, with a part for every two triangles.
func Foliage(detail int) *Model {
	const bushes, leafSize = 200, 0.08
	random := solids.Random(1)
	var leaves geom.Mesh
	for range bushes {
		bush := geom.V(40*random.Float64(), 40*random.Float64(), 1)
		for range 100 * detail {
			stem := r3.Add(bush, r3.Scale(random.Float64(), solids.Direction(random)))
			along, across := geom.Perpendiculars(solids.Direction(random))
			tip := r3.Add(stem, r3.Scale(leafSize, along))
			side := r3.Scale(leafSize, across)
			leaf := geom.Mesh{Vertices: []geom.Vec{stem, tip, r3.Add(tip, side), r3.Add(stem, side)}}
			leaf.AddPolygon(0, 1, 2, 3)
			leaves.Append(leaf)
		}
	}
	return &Model{Objects: []Object{{Material: "Leaves", Mesh: leaves}}}
}

// Estate returns the house among 200 by 200 m of hills, where random rays hardly notice it.
func Estate(detail int) *Model {
	const size, yard, slope = 200, 25, 30
	model := House(detail)
	b := newBuilder(5, detail)
	b.model = model
	b.add("Grass", grid(50*detail, 50*detail, func(u, v float64) geom.Vec {
		x := size * (u - 0.5)
		y := size * (v - 0.5)
		wildness := min(max(math.Hypot(x, y)-yard, 0)/slope, 1)
		return geom.V(x, y, wildness*(4*math.Sin(x/17)*math.Cos(y/13)+math.Sin(x/4+y/5))-0.3)
	}))
	return model
}

// terrace adds a deck of separate planks with a table on it.
func (b builder) terrace() {
	for i := range 30 {
		y := 0.15*float64(i) - 14
		b.slab("Boards", geom.V(-4, y, 0.17), geom.V(4, y+0.145, 0.2))
	}
	b.at(0, -12, 0.2, 0.3).table()
	b.railing("the terrace's railing", geom.V(-3.9, -13.9, 0.2), geom.V(3.9, -13.9, 0.2))
}
