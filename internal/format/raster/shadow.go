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
	canvas
	perSample float32
}

func (s *shadow) reset(width, height int) {
	s.perSample = shadowCells / float32(max(width, height))
	s.canvas.reset(int(float32(width)*s.perSample)+2, int(float32(height)*s.perSample)+2)
}

// cast drops a normalized point to the floor.
func (s *shadow) cast(cam *camera, v geom.Vec) point {
	p := cam.project(geom.V(v.X, v.Y, cam.floor))
	return point{p.x * float64(s.perSample), p.y * float64(s.perSample), 1 - (v.Z-cam.floor)/shadowReach}
}

// soften blurs the footprint, more across than down since the floor is seen at a slant.
func (s *shadow) soften() {
	for range 3 {
		for y := range s.height {
			blur(s.nearness[y*s.width:], s.width, 1)
			blur(s.nearness[y*s.width:], s.width, 1)
		}
		for x := range s.width {
			blur(s.nearness[x:], s.height, s.width)
		}
	}
}

// blur replaces each value of a row or a column by the mean of it and its neighbours.
func blur(values []float32, count, stride int) {
	before := values[0]
	for i := 0; i < (count-1)*stride; i += stride {
		before, values[i] = values[i], (before+values[i]+values[i+stride])*(1.0/3)
	}
}

// at returns how much light the floor loses at a sample of the view.
func (s *shadow) at(x, y int) float32 {
	u, v := float32(x)*s.perSample, float32(y)*s.perSample
	column, row := int(u), int(v)
	u, v = u-float32(column), v-float32(row)
	above, below := s.nearness[row*s.width+column:], s.nearness[(row+1)*s.width+column:]
	return shadowDarkness * ((above[0]*(1-u)+above[1]*u)*(1-v) + (below[0]*(1-u)+below[1]*u)*v)
}
