package scenery

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// The person who tries a model is a capsule with these measures, in metres.
const (
	personRadius = 0.3
	personHeight = 1.8
	highestStep  = 0.3
	stride       = 0.05
	// floorSlack is how far a floor may lie from its height.
	floorSlack = 0.003
)

// Faults returns what keeps a person from using some collision as the model is meant to be used.
func (m *Model) Faults(collision geom.Mesh) (faults []string) {
	surface := bvh.NewSurface(collision)
	for _, w := range m.Walks {
		if err := w.try(surface); err != nil {
			faults = append(faults, fmt.Sprintf("%s: %v", w.Name, err))
		}
	}
	for _, b := range m.Barriers {
		if err := b.try(surface); err != nil {
			faults = append(faults, fmt.Sprintf("%s: %v", b.Name, err))
		}
	}
	return faults
}

func points(from, to geom.Vec) (along []geom.Vec) {
	count := math.Ceil(geom.Distance(from, to) / stride)
	for i := 0.0; i <= count; i++ {
		along = append(along, geom.Lerp(from, to, i/count))
	}
	return along
}

// try walks the way in short strides. Each needs ground within a step of the last, and room above that.
func (w Walk) try(surface *bvh.Surface) error {
	height := w.From.Z
	for _, p := range points(w.From, w.To) {
		ground := groundBelow(surface, geom.V(p.X, p.Y, height+highestStep))
		if ground < height-highestStep {
			return fmt.Errorf("there is no ground at %.2f", p)
		}
		height = ground
		if w.From.Z == w.To.Z && math.Abs(height-p.Z) > floorSlack {
			return fmt.Errorf("the floor at %.2f lies at %.3f", p, height)
		}
		// The capsule begins above the knees, which may meet the next steps.
		for _, center := range points(geom.V(p.X, p.Y, height+highestStep+personRadius), geom.V(p.X, p.Y, height+personHeight-personRadius)) {
			if _, point, distance := surface.Nearest(center); distance < personRadius {
				return fmt.Errorf("the way is blocked at %.2f", point)
			}
		}
	}
	if math.Abs(height-w.To.Z) > floorSlack {
		return fmt.Errorf("it ends at a height of %.3f, not %.3f", height, w.To.Z)
	}
	return nil
}

// groundBelow lets a point fall, by its distance from the faces each time, and returns where it lands or gives up.
func groundBelow(surface *bvh.Surface, p geom.Vec) float64 {
	const touching = 0.0005
	for bottom := p.Z - 3*highestStep; p.Z > bottom; {
		_, nearest, distance := surface.Nearest(p)
		if offset := r3.Sub(p, nearest); distance < touching && offset.Z >= distance/2 {
			return nearest.Z
		}
		p.Z -= max(0.9*distance, touching/2)
	}
	return p.Z
}

// try looks along the barrier for a gap in it.
func (b Barrier) try(surface *bvh.Surface) error {
	for _, p := range points(b.From, b.To) {
		if _, _, distance := surface.Nearest(p); distance > b.Reach {
			return fmt.Errorf("there is nothing within %.2f m of %.2f", distance, p)
		}
	}
	return nil
}
