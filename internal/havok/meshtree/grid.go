package meshtree

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// grid maps whole numbers to positions.
type grid struct{ offset, step [3]float32 }

// A vertex holds x, y and z from its low end. Z has the bits that are left: 10 of 32, or 22 of 64.
const (
	packedBits = 11
	sharedBits = 21
)

// The highest number on each axis of a vertex.
var (
	packedRange = [3]uint32{1<<packedBits - 1, 1<<packedBits - 1, 1<<(32-2*packedBits) - 1}
	sharedRange = [3]uint32{1<<sharedBits - 1, 1<<sharedBits - 1, 1<<(64-2*sharedBits) - 1}
)

// gridRounding bounds how far float32 arithmetic takes a grid's last point past the box that it spans,
// as a share of the largest coordinate.
const gridRounding = 5e-7

// realMax is the largest number that Havok writes.
var realMax = math.Float32frombits(0x7F7FFFEE)

// unusedGrid is what Havok leaves in a section without packed vertices.
var unusedGrid = grid{
	offset: [3]float32{realMax, realMax, realMax},
	step:   [3]float32{-infinity, -infinity, -infinity},
}

// gridOver returns the grid whose numbers from 0 to highest span d.
func gridOver(d Domain, highest [3]uint32) grid {
	g := grid{offset: d.Min}
	for k := range 3 {
		g.step[k] = (d.Max[k] - d.Min[k]) / float32(highest[k])
	}
	return g
}

func (s *Section) grid() grid { return grid{offset: s.Offset, step: s.Step} }

// coarsestStep passes over a step that is not a number.
func (g *grid) coarsestStep() (coarsest float64) {
	for _, step := range g.step {
		if float64(step) > coarsest {
			coarsest = float64(step)
		}
	}
	return coarsest
}

// along rounds the product before it adds, as the engine does. Without the conversion some platforms would fuse the two.
func (g *grid) along(axis int, n uint32) float32 {
	return g.offset[axis] + float32(float32(n)*g.step[axis])
}

func (g *grid) decodePacked(code uint32) [3]float32 {
	const mask = 1<<packedBits - 1
	return [3]float32{g.along(0, code&mask), g.along(1, code>>packedBits&mask), g.along(2, code>>(2*packedBits))}
}

func (g *grid) decodeShared(code uint64) [3]float32 {
	const mask = 1<<sharedBits - 1
	x, y, z := uint32(code&mask), uint32(code>>sharedBits&mask), uint32(code>>(2*sharedBits))
	return [3]float32{g.along(0, x), g.along(1, y), g.along(2, z)}
}

func (g *grid) encodePacked(p geom.Vec) uint32 {
	x, y, z := g.nearest(0, p.X, packedRange[0]), g.nearest(1, p.Y, packedRange[1]), g.nearest(2, p.Z, packedRange[2])
	return x | y<<packedBits | z<<(2*packedBits)
}

func (g *grid) encodeShared(p geom.Vec) uint64 {
	x, y, z := g.nearest(0, p.X, sharedRange[0]), g.nearest(1, p.Y, sharedRange[1]), g.nearest(2, p.Z, sharedRange[2])
	return uint64(x) | uint64(y)<<sharedBits | uint64(z)<<(2*sharedBits)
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
