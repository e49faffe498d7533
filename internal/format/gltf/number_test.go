package gltf

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestIntegersAreWrittenAsStrconvWritesThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []int{-1, 99_999_999, 100_000_000, math.MaxInt}
	for i := range 10_000 {
		numbers = append(numbers, i, 10_000*i, random.IntN(1e8))
	}
	for _, n := range numbers {
		if got := string(*new(text).integer(n)); got != strconv.Itoa(n) {
			t.Fatalf("%d is written as %s", n, got)
		}
	}
}

func TestSingleNumbersGiveTheirFloat32Back(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50_000 {
		x := float64(math.Float32frombits(random.Uint32()))
		if math.IsNaN(x) || math.IsInf(x, 0) {
			continue
		}
		written := string(*new(text).number(single, x))
		if got, err := strconv.ParseFloat(written, 32); err != nil || got != x {
			t.Fatalf("%g is written as %s", x, written)
		}
	}
}
