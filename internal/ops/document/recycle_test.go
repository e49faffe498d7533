package document_test

import (
	"bytes"
	"testing"

	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/havok/container/containertest"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// checkRecycling reads the files afresh, and then each in the memory of those before. One finder serves them all,
// as in a folder, so its compendiums must outlive the files that used them.
func checkRecycling(t *testing.T, files map[string][]byte) {
	finder, fresh := compendium.NewFinder(nil, ""), map[string][]byte{}
	for _, recycle := range []bool{false, true, true} {
		for path, data := range files {
			d, err := document.Parse(path, data, finder)
			if err != nil {
				t.Fatal(err)
			}
			var model bytes.Buffer
			if err := gltf.Write(&model, d.Scene, false); err != nil {
				t.Fatal(err)
			}
			if !recycle {
				fresh[path] = model.Bytes()
			} else if d.Recycle(); !bytes.Equal(model.Bytes(), fresh[path]) {
				t.Errorf("%s gives another model in recycled memory", path)
			}
		}
	}
}

func TestRecycledMemoryChangesNoGeneratedFile(t *testing.T) {
	checkRecycling(t, map[string][]byte{"car": fixture.Car(), "puppet": fixture.Puppet(fixture.WatchDogs2), "bench": fixture.Bench(fixture.Legion)})
}

func TestRecycledMemoryChangesNoSample(t *testing.T) {
	files := map[string][]byte{}
	for _, name := range containertest.Names(t) {
		files[samples.Path(t, name)] = samples.Read(t, name)
	}
	checkRecycling(t, files)
}
