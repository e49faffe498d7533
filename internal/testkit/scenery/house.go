package scenery

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	storey     = 3.0
	doorWidth  = 0.9
	doorHeight = 2.1
	stepRise   = storey / 16
	stepRun    = 0.28
)

// House returns two furnished storeys of 12 by 8 m, with doorways, stairs, thin walls and railings.
func House(detail int) *Model {
	b := newBuilder(1, detail)
	b.slab("Stone", geom.V(-1, -2.5, -0.3), geom.V(13, 9, 0))
	// The upper floor leaves a well for the stairs.
	b.slab("Boards", geom.V(0, 0, storey-0.2), geom.V(12, 6.7, storey))
	b.slab("Boards", geom.V(0, 6.7, storey-0.2), geom.V(1.5, 8, storey))
	b.slab("Boards", geom.V(1.5+16*stepRun, 6.7, storey-0.2), geom.V(12, 8, storey))
	b.slab("Boards", geom.V(3, -1.6, storey-0.2), geom.V(7, 0, storey))
	b.at(1.5, 7.3, 0, 0).stairs("the stairs", 16, 1.1)
	b.railing("the stairs' railing", geom.V(1.6, 6.78, stepRise), geom.V(1.6+14*stepRun, 6.78, 15*stepRise))
	b.railing("the landing's railing", geom.V(1.5, 6.62, storey), geom.V(5.9, 6.62, storey))
	b.railing("the balcony's railing", geom.V(3.05, -1.55, storey), geom.V(6.95, -1.55, storey))
	b.at(0, 0, 0, 0).rooms("downstairs")
	b.at(0, 0, storey, 0).rooms("upstairs")
	b.roof()
	return b.model
}

func (b builder) rooms(name string) {
	b.wall("the front door "+name, 12, 0.3, []float64{5}, []float64{2, 9.5})
	b.at(0, 8, 0, 0).wall("", 12, 0.3, nil, []float64{9})
	b.at(0, 0, 0, math.Pi/2).wall("", 8, 0.3, nil, []float64{2.5})
	b.at(12, 0, 0, math.Pi/2).wall("", 8, 0.3, nil, []float64{2.5, 6})
	b.at(7.5, 0, 0, math.Pi/2).wall("the thin wall "+name, 8, 0.04, []float64{2.5, 5.8}, nil)
	b.at(0, 4.8, 0, 0).wall("the hall's wall "+name, 7.5, 0.1, []float64{5}, nil)
	b.at(2.2, 2.4, 0, 0.2).table()
	b.at(10, 5.6, 0, 1.4).table()
	b.at(10, 0.8, 0, math.Pi).sofa()
	b.at(2.5, 4.55, 0, 0).bookcase()
	b.at(11, 7.65, 0, 0).bookcase()
	b.at(6.6, 4.45, 0, 0).cupboard()
	b.at(0.7, 0.7, 0, 0).plant()
	b.at(11.3, 3, 0, 0).plant()
	b.walk("the floor "+name, geom.V(4, 1, 0), geom.V(6.8, 3.5, 0))
	// A pipe runs inside the back wall.
	b.spindle("Metal", geom.V(1, 8, 0.2), geom.V(1, 8, 2.6), 0.04)
}

// wall adds a wall along X, in pieces around its doorways and windows, which are given by their middles.
func (b builder) wall(name string, length, thickness float64, doors, windows []float64) {
	const sill, windowWidth = 0.9, 1.4
	half := thickness / 2
	piece := func(from, to, bottom, top float64) {
		b.slab("Plaster", geom.V(from, -half, bottom), geom.V(to, half, top))
	}
	x := 0.0
	for len(doors)+len(windows) > 0 {
		isDoor := len(windows) == 0 || len(doors) > 0 && doors[0] < windows[0]
		var from, to float64
		if isDoor {
			from = doors[0] - doorWidth/2
			to = doors[0] + doorWidth/2
			b.walk(name, geom.V(doors[0], -0.8, 0), geom.V(doors[0], 0.8, 0))
			doors = doors[1:]
			b.frame(from, to, 0, half+0.015)
		} else {
			from = windows[0] - windowWidth/2
			to = windows[0] + windowWidth/2
			windows = windows[1:]
			piece(from, to, 0, sill)
			b.frame(from, to, sill, half+0.015)
			b.box("Glass", geom.V(from, -0.004, sill), geom.V(to, 0.004, doorHeight))
		}
		piece(x, from, 0, storey)
		piece(from, to, doorHeight, storey)
		if name != "" {
			b.barrier(name, geom.V(x+0.2, 0, 1.5), geom.V(from-0.1, 0, 1.5), half+0.005)
		}
		x = to
	}
	piece(x, length, 0, storey)
}

func (b builder) frame(from, to, bottom, half float64) {
	const trim = 0.07
	b.box("Wood", geom.V(from-trim, -half, bottom), geom.V(from+0.01, half, doorHeight))
	b.box("Wood", geom.V(to-0.01, -half, bottom), geom.V(to+trim, half, doorHeight))
	b.box("Wood", geom.V(from-trim, -half, doorHeight-0.01), geom.V(to+trim, half, doorHeight+trim))
}

// stairs adds steps that climb along X, each a riser and a tread of its own.
func (b builder) stairs(name string, steps int, width float64) {
	for i := range steps {
		x := stepRun * float64(i)
		top := stepRise * float64(i+1)
		b.slab("Boards", geom.V(x-0.02, -width/2, top-0.045), geom.V(x+stepRun, width/2, top))
		b.slab("Boards", geom.V(x, -width/2, top-stepRise), geom.V(x+0.02, width/2, top-0.045))
	}
	b.walk(name, geom.V(-0.5, 0, 0), geom.V(stepRun*float64(steps)+0.4, 0, stepRise*float64(steps)))
}

// railing adds a handrail on balusters, whose feet stand on a line.
func (b builder) railing(name string, from, to geom.Vec) {
	const spacing = 0.14
	up := geom.V(0, 0, 0.95)
	count := int(math.Ceil(math.Hypot(to.X-from.X, to.Y-from.Y) / spacing))
	for i := range count + 1 {
		foot := geom.Lerp(from, to, float64(i)/float64(count))
		b.spindle("Wood", foot, r3.Add(foot, up), 0.016)
	}
	b.rod("Wood", r3.Add(from, up), r3.Add(to, up), 0.03)
	b.barrier(name, r3.Add(from, r3.Scale(0.7, up)), r3.Add(to, r3.Scale(0.7, up)), personRadius)
}

// roof adds two slopes with rows of tiles on them, and the gables.
func (b builder) roof() {
	const eaves, ridge = 2 * storey, 2*storey + 2
	for _, side := range []builder{b.at(6, 4, 0, 0), b.at(6, 4, 0, math.Pi)} {
		slope := func(u, v float64) geom.Vec { return geom.V(13*u-6.5, 4.4*v-4.4, eaves-0.2+2.2*v) }
		side.add("Tiles", grid(2*b.detail, b.detail, slope))
		side.add("Plaster", geom.Mesh{
			Vertices:  []geom.Vec{geom.V(6, -4, eaves), geom.V(6, 4, eaves), geom.V(6, 0, ridge)},
			Triangles: [][3]uint32{{0, 1, 2}},
		})
		rows := 3 * b.detail
		for i := range 3 * rows * rows {
			column := float64(i / rows)
			row := float64(i % rows)
			side.add("Tiles", grid(3, 1, func(u, v float64) geom.Vec {
				point := slope((column+0.97*u)/float64(3*rows), (row+v)/float64(rows))
				point.Z += 0.01 + 0.02*math.Sin(math.Pi*u) + 0.02*(1-v)
				return point
			}))
		}
	}
}

// Office returns one closed storey of 24 by 14 m that is full of furniture.
func Office(detail int) *Model {
	b := newBuilder(2, detail)
	b.slab("Boards", geom.V(0, 0, -0.2), geom.V(24, 14, 0))
	b.slab("Plaster", geom.V(0, 0, storey), geom.V(24, 14, storey+0.2))
	b.wall("", 24, 0.2, nil, []float64{4, 12, 20})
	b.at(0, 14, 0, 0).wall("", 24, 0.2, nil, []float64{4, 12, 20})
	for _, x := range []float64{0, 24} {
		b.at(x, 0, 0, math.Pi/2).wall("", 14, 0.2, nil, nil)
	}
	b.at(0, 7, 0, 0).wall("the middle wall", 24, 0.08, []float64{6, 18}, nil)
	things := []func(builder){builder.table, builder.sofa, builder.bookcase, builder.table, builder.plant, builder.cupboard}
	for _, y := range []float64{1.6, 4.6, 9.4, 12.4} {
		for column := range 8 {
			things[b.random.IntN(len(things))](b.at(1.6+2.95*float64(column), y, 0, b.anyTurn()))
		}
	}
	return b.model
}
