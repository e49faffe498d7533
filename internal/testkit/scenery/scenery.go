// Package scenery generates render models as artists make them: triangle soup with split vertices, T-junctions, buried faces
// and thousands of small parts. They are in metres, with Z up. A detail of 1 gives the fewest triangles.
package scenery

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// Model is some objects, and the places in them that a person must be able to use.
type Model struct {
	Objects  []Object
	Walks    []Walk
	Barriers []Barrier
}

// Object is all faces of one material.
type Object struct {
	Material string
	Mesh     geom.Mesh
}

// Walk is a straight way through a doorway, along a floor or up some stairs. Its ends lie on the floor.
type Walk struct {
	Name     string
	From, To geom.Vec
}

// Barrier is a thin wall or a railing, as a line through it that a person must not be able to cross anywhere.
type Barrier struct {
	Name     string
	From, To geom.Vec
	Reach    float64 // how far from the line its faces may lie
}

// Whole returns all objects as one mesh, and the object that each triangle comes from.
func (m *Model) Whole() (mesh geom.Mesh, objectOf []uint32) {
	for number, o := range m.Objects {
		mesh.Append(o.Mesh)
		for range o.Mesh.Triangles {
			objectOf = append(objectOf, uint32(number))
		}
	}
	return mesh, objectOf
}

// Repeated returns so many copies of the model's objects, three to a row.
func (m *Model) Repeated(count int) *Model {
	whole, _ := m.Whole()
	spacing := whole.Bounds().Size()
	all := &Model{}
	for _, o := range m.Objects {
		copies := Object{Material: o.Material}
		for i := range count {
			place := geom.V(spacing.X*float64(i%3), spacing.Y*float64(i/3), 0)
			copies.Mesh.Append(o.Mesh.Transformed(geom.Translation(place)))
		}
		all.Objects = append(all.Objects, copies)
	}
	return all
}

// builder adds things to a model.
type builder struct {
	model  *Model
	random *rand.Rand
	detail int
	place  geom.Affine
}

func newBuilder(seed uint64, detail int) builder {
	return builder{model: &Model{}, random: solids.Random(seed), detail: detail, place: geom.Identity()}
}

// at returns a builder whose origin is a point of this one's, turned about Z by some radians.
func (b builder) at(x, y, z, turn float64) builder {
	sin, cos := math.Sincos(turn / 2)
	b.place = b.place.Mul(geom.Compose(geom.V(x, y, z), geom.Quat{0, 0, sin, cos}, geom.Splat(1)))
	return b
}

func (b builder) between(low, high float64) float64 { return low + (high-low)*b.random.Float64() }

func (b builder) anyTurn() float64 { return b.between(0, 2*math.Pi) }

// add places a mesh, and rounds it as a file would.
func (b builder) add(material string, mesh geom.Mesh) {
	mesh = mesh.Transformed(b.place)
	for i, v := range mesh.Vertices {
		mesh.Vertices[i] = geom.Widen(geom.Narrow(v))
	}
	for i := range b.model.Objects {
		if o := &b.model.Objects[i]; o.Material == material {
			o.Mesh.Append(mesh)
			return
		}
	}
	b.model.Objects = append(b.model.Objects, Object{Material: material})
	b.model.Objects[len(b.model.Objects)-1].Mesh.Append(mesh)
}

func (b builder) walk(name string, from, to geom.Vec) {
	b.model.Walks = append(b.model.Walks, Walk{Name: name, From: b.place.Point(from), To: b.place.Point(to)})
}

func (b builder) barrier(name string, from, to geom.Vec, reach float64) {
	b.model.Barriers = append(b.model.Barriers, Barrier{Name: name, From: b.place.Point(from), To: b.place.Point(to), Reach: reach})
}

// grid returns a sheet of quads on the points that a function gives for the unit square.
func grid(across, down int, point func(u, v float64) geom.Vec) geom.Mesh {
	var m geom.Mesh
	for j := range down + 1 {
		for i := range across + 1 {
			m.Vertices = append(m.Vertices, point(float64(i)/float64(across), float64(j)/float64(down)))
			if last := len(m.Vertices) - 1; i > 0 && j > 0 {
				m.AddPolygon(last-across-2, last-across-1, last, last-1)
			}
		}
	}
	return m
}

// box adds a box of 12 triangles.
func (b builder) box(material string, low, high geom.Vec) {
	b.add(material, solids.Box(geom.Box{Min: low, Max: high}))
}

// slab adds a box whose sides are each cut into a grid of their own, so that they meet in T-junctions.
func (b builder) slab(material string, low, high geom.Vec) {
	size := r3.Sub(high, low)
	axes := [3]geom.Vec{{X: size.X}, {Y: size.Y}, {Z: size.Z}}
	for side := range 6 {
		origin := low
		first := axes[(side/2+2)%3]
		second := axes[(side/2+1)%3]
		if side%2 == 1 {
			origin = r3.Add(low, axes[side/2])
			first, second = second, first
		}
		cell := b.between(2, 3) / float64(b.detail)
		cuts := func(v geom.Vec) int { return int(math.Ceil(r3.Norm(v) / cell)) }
		b.add(material, grid(cuts(first), cuts(second), func(u, v float64) geom.Vec {
			return r3.Add(origin, r3.Add(r3.Scale(u, first), r3.Scale(v, second)))
		}))
	}
}

// turned adds a closed shape around the line between two points, whose radius is a function of the way along it.
func (b builder) turned(material string, from, to geom.Vec, rings int, radius func(way float64) float64) {
	across, up := geom.Perpendiculars(r3.Unit(r3.Sub(to, from)))
	b.add(material, grid(4+2*b.detail, rings+2, func(u, v float64) geom.Vec {
		ring := int(math.Round(v*float64(rings+2))) - 1
		way := float64(min(max(ring, 0), rings)) / float64(rings)
		center := geom.Lerp(from, to, way)
		if ring < 0 || ring > rings {
			return center
		}
		sin, cos := math.Sincos(2 * math.Pi * u)
		return r3.Add(center, r3.Scale(radius(way), r3.Add(r3.Scale(cos, across), r3.Scale(sin, up))))
	}))
}

func (b builder) rod(material string, from, to geom.Vec, radius float64) {
	b.turned(material, from, to, 1, func(float64) float64 { return radius })
}

// spindle adds a rod with swellings, like a table's leg.
func (b builder) spindle(material string, from, to geom.Vec, radius float64) {
	b.turned(material, from, to, 2*b.detail, func(way float64) float64 { return radius * (1 + 0.3*math.Sin(14*way)) })
}

// lump adds a ball that is stretched to some half sizes. A squareness near 1 makes it a cushion, and roughness makes it a rock.
func (b builder) lump(material string, center, half geom.Vec, squareness, roughness float64) {
	ball := solids.Globe(4+3*b.detail, 2+2*b.detail)
	waves := [2]geom.Vec{r3.Scale(4, solids.Direction(b.random)), r3.Scale(9, solids.Direction(b.random))}
	for i, v := range ball.Vertices {
		swell := 1 + roughness*(math.Sin(r3.Dot(v, waves[0]))+0.4*math.Cos(r3.Dot(v, waves[1])))
		v = r3.Scale(swell, geom.Lerp(v, r3.Scale(1/geom.Largest(v), v), squareness))
		ball.Vertices[i] = r3.Add(center, geom.V(v.X*half.X, v.Y*half.Y, v.Z*half.Z))
	}
	b.add(material, ball)
}

// leaves scatters single quads of some size through a ball.
func (b builder) leaves(center geom.Vec, radius, size float64, count int) {
	for range count {
		middle := r3.Add(center, r3.Scale(radius*b.between(0.6, 1), solids.Direction(b.random)))
		along, across := geom.Perpendiculars(solids.Direction(b.random))
		b.add("Leaves", grid(1, 1, func(u, v float64) geom.Vec {
			return r3.Add(middle, r3.Add(r3.Scale(size*(u-0.5), along), r3.Scale(size*0.6*(v-0.5), across)))
		}))
	}
}
