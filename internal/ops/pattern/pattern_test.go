package pattern_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/ops/pattern"
)

func TestMatchFile(t *testing.T) {
	const name = "graphics/{0F2C}/[old]/Park_Bench.hkx"
	for text, want := range map[string]bool{
		"*bench*":                    true,
		"park_bench":                 true,
		"PARK_BENC?.HKX":             true,
		"bench":                      false,
		"graphics":                   false,
		`graphics\**\*.hkx`:          true,
		"graphics/*/*.hkx":           false,
		"graphics/{0f2c}/[old]/*":    true,
		"graphics/{0f2c,x}/[old]/*":  false,
		"graphics/{0f2c}/[a-z]old/*": false,
	} {
		if pattern.New(text).MatchFile(name) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestGlob(t *testing.T) {
	folder := input.In(fstest.MapFS{"Car.hkx": {}, "car.ci": {}, "cars/van.hkx": {}, "cars/old/bus.HKX": {}}, ".")
	for text, want := range map[string][]string{
		"car*":     {"Car.hkx", "car.ci", "cars"},
		"**/*.hkx": {"Car.hkx", "cars/old/bus.HKX", "cars/van.hkx"},
		"*.phys":   nil,
	} {
		got, err := pattern.Glob(t.Context(), folder, text)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q and %v, want %q", text, got, err, want)
		}
	}
}
