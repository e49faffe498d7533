package raster

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// shade lights a colour with the sky, a key light over the camera's left shoulder and a weak fill from its right.
func shade(color [3]float64, normal geom.Vec, cam *camera) (lit [3]float32) {
	right := r3.Dot(normal, cam.right)
	up := r3.Dot(normal, cam.up)
	back := r3.Dot(normal, cam.back)
	sky := 0.27 + 0.1*normal.Z
	key := max(0, -0.42*right+0.64*up+0.64*back)
	fill := max(0, 0.8*right-0.1*up+0.59*back)
	brightness := math.Sqrt(sky + 0.8*key + 0.1*fill) // the root stands in for the sRGB curve
	sheen := 0.08 * key * key * key * key
	for i, c := range color {
		lit[i] = float32(min(1, c*brightness*(1-sheen)+sheen))
	}
	return lit
}

// How much of a face's colour a line takes away, out of 255.
const (
	creaseInk     = 70
	silhouetteInk = 135
)

// outline inks the samples where the picture passes from one face to a clearly different one.
func (p *painter) outline() {
	width := p.view.width
	ids := p.view.ids
	for y := range p.view.height - 1 {
		for i := y * width; i < (y+1)*width-1; i++ {
			if ids[i] != ids[i+1] {
				p.inkBetween(i, i+1, 0)
			}
			if ids[i] != ids[i+width] {
				p.inkBetween(i, i+width, 1)
			}
		}
	}
}

func (p *painter) inkBetween(i, k, axis int) {
	const (
		creaseCosine = 0.85  // about 30 degrees, so that spheres and cylinders stay smooth
		leastGap     = 0.002 // a hundredth of the scene's radius
	)
	a := &p.faces[p.view.ids[i]]
	b := &p.faces[p.view.ids[k]]
	// Where two faces meet, the step between the samples lies between their slopes.
	step := p.view.nearness[k] - p.view.nearness[i]
	gap := max(step-max(a.slope[axis], b.slope[axis]), min(a.slope[axis], b.slope[axis])-step)
	var ink uint8
	switch {
	case gap > leastGap:
		ink = silhouetteInk
	case a.shape != b.shape || a.normal[0]*b.normal[0]+a.normal[1]*b.normal[1]+a.normal[2]*b.normal[2] < creaseCosine:
		ink = creaseInk
	}
	p.ink[i] = max(p.ink[i], ink)
	p.ink[k] = max(p.ink[k], ink)
}

// resolve averages the samples into pixels, over the background.
func (p *painter) resolve(picture *image.NRGBA) {
	const samples = oversampling * oversampling
	paperTint := [3]float32{0.985, 0.995, 1.015}
	size := picture.Rect.Size()
	for y := range size.Y {
		paper := 0.965 - 0.085*float32(y)/float32(size.Y)
		for x := range size.X {
			sum, uncovered := p.gather(x*oversampling, y*oversampling)
			grey := uncovered * paper * (1 - p.shadow.at(x*oversampling, y*oversampling))
			pixel := picture.Pix[picture.PixOffset(x, y):]
			for channel, light := range sum {
				pixel[channel] = uint8((light+paperTint[channel]*grey)*math.MaxUint8/samples + 0.5)
			}
			pixel[3] = math.MaxUint8
		}
	}
}

// gather sums the colours of one pixel's samples, and counts those that show the background.
func (p *painter) gather(left, top int) (sum [3]float32, uncovered float32) {
	for y := top; y < top+oversampling; y++ {
		first := y*p.view.width + left
		for i := first; i < first+oversampling; i++ {
			id := p.view.ids[i]
			if id == 0 {
				uncovered++
				continue
			}
			kept := 1 - float32(p.ink[i])/math.MaxUint8
			for channel, light := range p.faces[id].color {
				sum[channel] += kept * light
			}
		}
	}
	return sum, uncovered
}
