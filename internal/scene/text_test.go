package scene

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestShortestIsWhatAFloat32Prints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 30_000 {
		for _, x := range []float64{float64(i) / 100, -1 / float64(i+1), math.Pow(10, 10*random.Float64()-5), math.Ldexp(float64(1+i%64), i%31-18)} {
			want, err := strconv.ParseFloat(strconv.FormatFloat(x, 'g', -1, 32), 64)
			if got := Shortest(x); err != nil || got != want {
				t.Fatalf("%v gives %v, not %v", x, got, want)
			}
		}
	}
}
