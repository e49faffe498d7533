package decompose

import (
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// carved returns the surface of some boxes less some others, as one solid without inner faces.
func carved(added, removed []geom.Box) (m geom.Mesh) {
	var marks [3][]float64
	for _, b := range slices.Concat(added, removed) {
		for axis := range marks {
			marks[axis] = append(marks[axis], geom.Array(b.Min)[axis], geom.Array(b.Max)[axis])
		}
	}
	for axis := range marks {
		marks[axis] = slices.Compact(slices.Sorted(slices.Values(marks[axis])))
	}
	isSolid := func(p geom.Vec) bool {
		holds := func(b geom.Box) bool { return b.Overhang(geom.BoxOf(p)) < 0 }
		return slices.ContainsFunc(added, holds) && !slices.ContainsFunc(removed, holds)
	}
	for x := range len(marks[0]) - 1 {
		for y := range len(marks[1]) - 1 {
			for z := range len(marks[2]) - 1 {
				cell := between(marks[0][x], marks[1][y], marks[2][z], marks[0][x+1], marks[1][y+1], marks[2][z+1])
				if !isSolid(cell.Center()) {
					continue
				}
				faces := solids.Box(cell)
				var outer []int32
				for i := range faces.Triangles {
					if !isSolid(geom.Lerp(cell.Center(), centroid(faces, i), 1.001)) {
						outer = append(outer, int32(i))
					}
				}
				m.Append(subset(faces, outer))
			}
		}
	}
	return m
}

func between(x0, y0, z0, x1, y1, z1 float64) geom.Box {
	return geom.BoxOf(geom.V(x0, y0, z0), geom.V(x1, y1, z1))
}

// cottage is two storeys that are modelled in one piece, with doors, open windows and stairs.
func cottage() (geom.Mesh, scenery.Model) {
	const steps, rise, run = 15, 0.2, 0.28
	added := []geom.Box{between(-1, -2, -0.3, 11, 9, 0), between(0, 0, 2.8, 10, 8, 3), between(0, 0, 5.8, 10, 8, 6)}
	for _, x := range []float64{0, 6, 9.8} {
		added = append(added, between(x, 0, 0, x+0.2, 8, 6))
	}
	for _, y := range []float64{0, 4, 7.8} {
		added = append(added, between(0, y, 0, 10, y+0.2, 6))
	}
	for i := range steps {
		added = append(added, between(1.2+run*float64(i), 6.6, 0, 1.2+steps*run, 7.8, rise*float64(i+1)))
	}
	removed := []geom.Box{between(1.2, 6.6, 2.8, 1.2+(steps-1)*run, 7.8, 3), between(7, -1, 1, 8.5, 1, 2), between(9, 5, 4, 11, 6, 5)}
	ways := scenery.Model{Walks: []scenery.Walk{{Name: "the stairs", From: geom.V(0.7, 7.2, 0), To: geom.V(5.6, 7.2, 3)}}}
	door := func(x, y, z, alongX, alongY float64) {
		removed = append(removed, between(x-0.45, y-0.45, z, x+0.45, y+0.45, z+2.1))
		ways.Walks = append(ways.Walks, scenery.Walk{Name: "a door", From: geom.V(x-alongX, y-alongY, z), To: geom.V(x+alongX, y+alongY, z)})
	}
	door(3, 0.1, 0, 0, 1)
	for _, z := range []float64{0, 3} {
		door(3, 4.1, z, 0, 1)
		door(8, 4.1, z, 0, 1)
		door(6.1, 2, z, 1, 0)
	}
	return carved(added, removed), ways
}

func TestAPersonCanWalkThroughABuildingOfOnePiece(t *testing.T) {
	whole, ways := cottage()
	for name, c := range map[string]struct {
		mesh  geom.Mesh
		hulls int
	}{
		"solid":              {whole, 40},
		"without undersides": {without(whole, down), 64},
	} {
		t.Run(name, func(t *testing.T) {
			hulls := mustDecompose(t, c.mesh, c.hulls)
			checkSurface(t, c.mesh, hulls)
			for _, fault := range ways.Faults(facesOf(hulls)) {
				t.Error(fault)
			}
		})
	}
}
