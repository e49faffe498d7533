package codec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// deBoor is the algorithm as textbooks have it.
func deBoor(c *curve, u float64) float64 {
	p := c.degree
	span := p
	for span+1 < len(c.points) && float64(c.knots[span+1]) <= u {
		span++
	}
	var d []float64
	for _, point := range c.points[span-p : span+1] {
		d = append(d, float64(point[3]))
	}
	for r := 1; r <= p; r++ {
		for j := p; j >= r; j-- {
			from := float64(c.knots[span-p+j])
			to := float64(c.knots[span+1+j-r])
			a := 0.0
			if to != from {
				a = (u - from) / (to - from)
			}
			d[j] = (1-a)*d[j-1] + a*d[j]
		}
	}
	return d[p]
}

func TestCurvesAgreeWithDeBoorOnUnevenAndRepeatedKnots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		c := &curve{degree: random.IntN(maxDegree + 1)}
		last := 1 + random.IntN(255)
		c.knots = slices.Repeat([]byte{0, byte(last)}, c.degree+1)
		for range random.IntN(40) {
			c.knots = append(c.knots, byte(random.IntN(last+1)))
		}
		slices.Sort(c.knots)
		c.points = make([][4]float32, len(c.knots)-c.degree-1)
		for i := range c.points {
			c.points[i][3] = random.Float32()
		}
		c.findSpans()
		for u := 0.0; u <= float64(last); u += 0.25 {
			if _, _, _, got := c.at(float32(u)); math.Abs(float64(got)-deBoor(c, u)) > 1e-5 {
				t.Fatalf("degree %d with knots %v is %g at %g, want %g", c.degree, c.knots, got, u, deBoor(c, u))
			}
		}
	}
}
