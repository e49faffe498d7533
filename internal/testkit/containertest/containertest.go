// Package containertest opens the samples for tests.
package containertest

import (
	"errors"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// Compendiums names the samples that are compendiums.
var Compendiums = []string{
	"real/eldenring/test.compendium.hkx", "standins/wd2/__UNKNOWN/misc/A1B2C3D4E5F60718", "standins/wdl/generated/physics/33758.hkc",
}

// Names returns every sample that holds objects.
func Names(tb testing.TB) []string {
	tb.Helper()
	return slices.DeleteFunc(samples.Names(tb), func(name string) bool { return slices.Contains(Compendiums, name) })
}

// Compendium reads one of Compendiums.
func Compendium(tb testing.TB, name string) *tagfile.Compendium {
	tb.Helper()
	data := samples.Read(tb, name)
	_, start := wrapper.Locate(data)
	c, err := tagfile.ParseCompendium(data[start:])
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

// Open opens a sample, with its compendium if it needs one.
func Open(tb testing.TB, name string) *resource.File {
	tb.Helper()
	f, err := resource.Open(samples.Read(tb, name), func(t *tagfile.File, _ wrapper.Wrapper) (tagfile.Types, error) {
		for _, candidate := range Compendiums {
			if c := Compendium(tb, candidate); slices.Contains(c.Signatures, t.Signature) {
				return c.Types, nil
			}
		}
		return nil, errors.New("no sample is its compendium")
	})
	if err != nil {
		tb.Fatalf("%s: %v", name, err)
	}
	return f
}
