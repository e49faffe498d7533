package packfile_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func FuzzRead(f *testing.F) {
	b := fixture.NewFor(fixture.WatchDogs, layout.Rules{PointerSize: 4}, true)
	for _, data := range [][]byte{b.Batch(b.BenchShape()), fixture.Puppet("hk_2014.1.0-r1"), facade(8),
		withTypes(facade(8), facadeClasses(8)), withTypes(facade(4), facadeClasses(4))} {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		containertest.Survives(t, slices.Clone(data), func(*tagfile.File, wrapper.Wrapper) (tagfile.Types, error) {
			return nil, errors.New("no compendium")
		})
	})
}
