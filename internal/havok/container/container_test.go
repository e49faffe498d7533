package container_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/container"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

var errNoTypes = errors.New("no compendium here")

func readTagfile(data []byte) (container.Container, error) {
	return container.ReadTagfile(data, func(*tagfile.File) (types tagfile.Types, err error) { return types, errNoTypes })
}

func TestBothContainersAreWrittenBackOrCalledDamaged(t *testing.T) {
	for version, read := range map[string]func([]byte) (container.Container, error){
		fixture.WatchDogs:  container.ReadPackfile,
		fixture.WatchDogs2: readTagfile,
	} {
		b := fixture.New(version)
		data := b.Container(b.Sphere(geom.Vec{}, 1))
		c, err := read(bytes.Clone(data))
		if err != nil {
			t.Fatalf("%s: %v", version, err)
		}
		written, err := c.Bytes()
		if err != nil || !bytes.Equal(written, data) || c.Version != version || c.Size != len(data) {
			t.Errorf("%s: got %d bytes of %s from %d, and %v", version, len(written), c.Version, c.Size, err)
		}
		if _, err := read(data[:len(data)/2]); !errors.Is(err, fault.ErrDamaged) {
			t.Errorf("%s: half of it gave %v", version, err)
		}
	}
}

func TestAMissingCompendiumIsNoDamage(t *testing.T) {
	b := fixture.New(fixture.Legion)
	wrapped, _ := b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))
	const sizeField = 4
	_, err := readTagfile(wrapped[bytes.Index(wrapped, []byte("TAG0"))-sizeField:])
	if !errors.Is(err, errNoTypes) || errors.Is(err, fault.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}
