package obj

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCornersAreCountedUpToAnythingUnusual(t *testing.T) {
	const usual, unusual = "   -./0159", "#,:!\x1f\r\t\xa0\xb1"
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		face := []byte("f ")
		for range random.IntN(40) {
			face = append(face, usual[random.IntN(len(usual))])
		}
		want := len(strings.Fields(string(face))) - 1
		if random.IntN(2) == 0 {
			face = append(append(face, unusual[random.IntN(len(unusual))]), " 1 2 3 4 5"...)
		}
		if got := countCorners(face); got != want {
			t.Fatalf("%q has %d corners, not %d", face, want, got)
		}
	}
}
