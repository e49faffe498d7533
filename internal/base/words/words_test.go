package words_test

import (
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/words"
)

func TestWording(t *testing.T) {
	for got, want := range map[string]string{
		words.Count(1, "hull"):                      "1 hull",
		words.Count(2, "body"):                      "2 bodies",
		words.Count(0, "mesh"):                      "0 meshes",
		words.Count(3, "vertex"):                    "3 vertices",
		words.Length(0.00123):                       "1.23 mm",
		words.Length(12.345678):                     "12.35 m",
		words.Printable("tür 1\x1b[2J\n\u202e\xff"): "tür 1\ufffd[2J\ufffd\ufffd\ufffd",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestShortestKeepsTheFloat32(t *testing.T) {
	if got := words.Shortest(float64(float32(0.4))); got != 0.4 {
		t.Errorf("got %v", got)
	}
}
