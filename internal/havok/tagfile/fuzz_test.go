package tagfile_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/infer"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func noTypes(*tagfile.File, wrapper.Wrapper) (tagfile.Types, error) {
	return nil, errors.New("no compendium")
}

func FuzzOwnTypes(f *testing.F) {
	b := fixture.New(fixture.WatchDogs2)
	for _, data := range [][]byte{fixture.Bench(fixture.Legion), fixture.Puppet(fixture.WatchDogs2), b.Phys(b.BenchShape()), facade(b)} {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { containertest.Survives(t, slices.Clone(data), noTypes) })
}

// facade returns a file so small that most changes hit one of its tables.
func facade(b *fixture.Builder) []byte {
	root := b.Object("nomadFacadePhysResourceData", nil)
	root.Get("cornerVertices").Reset(3)
	root.Get("shape").Link(b.Object("nomadExtraShapes", nil).Item)
	return b.Hkx(root)
}

// When the compendium is beyond reading, the types are inferred.
func FuzzCompendium(f *testing.F) {
	for _, version := range []string{fixture.WatchDogs2, fixture.Legion} {
		b := fixture.New(version)
		file, compendium := b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))
		f.Add(file, compendium)
		f.Add(file, []byte{})
	}
	f.Fuzz(func(t *testing.T, file, compendium []byte) {
		var types tagfile.Types
		containertest.Survives(t, slices.Clone(file), func(file *tagfile.File, _ wrapper.Wrapper) (tagfile.Types, error) {
			if types != nil {
				return types, nil
			}
			_, start := wrapper.Locate(compendium)
			if c, err := tagfile.ParseCompendium(compendium[start:]); err == nil {
				return c.Types, nil
			}
			inferred, err := infer.Types(file)
			if err == nil {
				types = inferred.Types
			}
			return types, err
		})
	})
}
