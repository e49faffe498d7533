package viewer_test

import (
	"image"
	"math"
)

// picture is the part of a screenshot that the 3D view takes up.
type picture struct {
	screen *image.RGBA
	area   image.Rectangle
}

// paint tells the pixels of one thing from the rest, by their sRGB values from 0 to 1.
type paint func(r, g, b float64) bool

// bright leaves out the background and the grid, though not the grid's two axes.
func bright(r, g, b float64) bool { return max(r, g, b) > 0.42 }

// shadeOf matches a colour under any light.
func shadeOf(color [3]float64) paint {
	return func(r, g, b float64) bool {
		scale := max(r, g, b) / max(color[0], color[1], color[2])
		off := max(math.Abs(r-scale*color[0]), math.Abs(g-scale*color[1]), math.Abs(b-scale*color[2]))
		return scale > 0.35 && off < 0.02
	}
}

// hexColor returns 0xRRGGBB as shadeOf takes it.
func hexColor(rgb uint32) [3]float64 {
	return [3]float64{float64(rgb>>16) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255}
}

func orange(r, g, b float64) bool { return r > 0.4 && r > g && g > 1.15*b && r > 1.4*b && g > 0.6*r }
func red(r, g, b float64) bool    { return r > 0.5 && r > 2*g && r > 2*b && math.Abs(g-b) < 0.1 }
func blue(r, g, b float64) bool   { return b > 0.45 && b > 2*r && b > 1.4*g }
func cyan(r, g, b float64) bool   { return b > 0.55 && g > 0.85*b && g < b && r < 0.62*b }
func grey(r, g, b float64) bool   { return b > 0.25 && b > r && b < 1.2*r && g > r }
func white(r, g, b float64) bool  { return min(r, g, b) > 0.5 }
func yellow(r, g, b float64) bool { return r > 0.9 && g > 0.8 && b < 0.4 }

// patch is the pixels that have one paint.
type patch struct {
	pixels int
	bounds image.Rectangle
	inner  image.Point // the middle of its longest run in a row
}

func (p picture) find(matches paint) (found patch) {
	longest := 0
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		run := 0
		for x := p.area.Min.X; x < p.area.Max.X; x++ {
			pixel := p.screen.RGBAAt(x, y)
			if !matches(float64(pixel.R)/255, float64(pixel.G)/255, float64(pixel.B)/255) {
				run = 0
				continue
			}
			found.pixels++
			found.bounds = found.bounds.Union(image.Rect(x, y, x+1, y+1))
			run++
			if run > longest {
				longest = run
				found.inner = image.Pt(x-run/2, y)
			}
		}
	}
	return found
}

func (p picture) count(matches paint) int { return p.find(matches).pixels }
