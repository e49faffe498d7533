package raster

import "github.com/hkxkit/hkxkit/internal/geom"

const (
	shadowCells    = 96  // across the picture's longer side
	shadowReach    = 0.5 // the height, in radii of the scene, from which nothing darkens the floor
	shadowDarkness = 0.3
)

// shadow is the soft patch that seats a scene on the floor: a coarse picture of its footprint,
// in which nearness is to the floor.
type shadow struct {
	floor     canvas
	perSample float32
}

func newShadow(width, height int) shadow {
	perSample := shadowCells / float32(max(width, height))
	return shadow{floor: newCanvas(int(float32(width)*perSample)+2, int(float32(height)*perSample)+2), perSample: perSample}
}

// cast drops a normalized point to the floor.
func (s *shadow) cast(cam *camera, v geom.Vec) point {
	p := cam.project(geom.V(v.X, v.Y, cam.floor))
	return point{x: p.x * float64(s.perSample), y: p.y * float64(s.perSample), nearness: 1 - (v.Z-cam.floor)/shadowReach}
}

// soften blurs the footprint, more across than down since the floor is seen at a slant.
func (s *shadow) soften() {
	for range 3 {
		for y := range s.floor.height {
			blur(s.floor.nearness[y*s.floor.width:], s.floor.width, 1)
			blur(s.floor.nearness[y*s.floor.width:], s.floor.width, 1)
		}
		for x := range s.floor.width {
			blur(s.floor.nearness[x:], s.floor.height, s.floor.width)
		}
	}
}

// blur replaces each value of a row or a column by the mean of it and its neighbours.
func blur(values []float32, count, stride int) {
	before := values[0]
	for i := 0; i < (count-1)*stride; i += stride {
		mean := (before + values[i] + values[i+stride]) / 3
		before = values[i]
		values[i] = mean
	}
}

// at returns how much light the floor loses at a sample of the view.
func (s *shadow) at(x, y int) float32 {
	u := float32(x) * s.perSample
	v := float32(y) * s.perSample
	column := int(u)
	row := int(v)
	inRow := func(row int) float32 {
		cells := s.floor.nearness[row*s.floor.width+column:]
		return blend(cells[0], cells[1], u-float32(column))
	}
	return shadowDarkness * blend(inRow(row), inRow(row+1), v-float32(row))
}

func blend(from, to, share float32) float32 { return from*(1-share) + to*share }
