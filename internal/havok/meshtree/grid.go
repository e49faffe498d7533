package meshtree

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// grid maps whole numbers to positions.
type grid struct{ offset, step [3]float32 }

// The highest number on each axis of a vertex.
var (
	packedRange = [3]uint32{1<<11 - 1, 1<<11 - 1, 1<<10 - 1}
	sharedRange = [3]uint32{1<<21 - 1, 1<<21 - 1, 1<<22 - 1}
)

// gridOver returns the grid whose numbers from 0 to highest span d.
func gridOver(d Domain, highest [3]uint32) grid {
	g := grid{offset: d.Min}
	for k := range 3 {
		g.step[k] = (d.Max[k] - d.Min[k]) / float32(highest[k])
	}
	return g
}

func (s *Section) grid() grid { return grid{s.Offset, s.Step} }

// along rounds the product before it adds, as the engine does. Without the conversion some platforms would fuse the two.
func (g *grid) along(axis int, n uint32) float32 {
	return g.offset[axis] + float32(float32(n)*g.step[axis])
}

func (g *grid) packed(v uint32) [3]float32 {
	return [3]float32{g.along(0, v&0x7FF), g.along(1, v>>11&0x7FF), g.along(2, v>>22)}
}

func (g *grid) shared(v uint64) [3]float32 {
	return [3]float32{g.along(0, uint32(v&0x1FFFFF)), g.along(1, uint32(v>>21&0x1FFFFF)), g.along(2, uint32(v>>42))}
}

// unusedGrid is what Havok leaves in a section without packed vertices.
var unusedGrid = grid{
	offset: [3]float32{hugeFloat, hugeFloat, hugeFloat},
	step:   [3]float32{-infinity, -infinity, -infinity},
}

var hugeFloat = math.Float32frombits(0x7F7FFFEE)

// gridRounding bounds how far float32 arithmetic takes a grid's last point past the box that it spans,
// as a share of the largest coordinate.
const gridRounding = 5e-7

func (g *grid) pack(p geom.Vec) uint32 {
	return g.nearest(0, p.X, packedRange[0]) | g.nearest(1, p.Y, packedRange[1])<<11 | g.nearest(2, p.Z, packedRange[2])<<22
}

func (g *grid) share(p geom.Vec) uint64 {
	x, y, z := g.nearest(0, p.X, sharedRange[0]), g.nearest(1, p.Y, sharedRange[1]), g.nearest(2, p.Z, sharedRange[2])
	return uint64(x) | uint64(y)<<21 | uint64(z)<<42
}

// nearest returns the number that decodes closest to x.
func (g *grid) nearest(axis int, x float64, highest uint32) uint32 {
	steps := (x - float64(g.offset[axis])) / float64(g.step[axis])
	if !(g.step[axis] > 0 && steps > 0) {
		return 0
	}
	// Decoding rounds by a good part of a step, so the nearer of the two neighbours is found by trying them.
	below := uint32(min(steps, float64(highest-1)))
	if math.Abs(float64(g.along(axis, below+1))-x) < math.Abs(float64(g.along(axis, below))-x) {
		return below + 1
	}
	return below
}
