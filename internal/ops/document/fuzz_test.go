package document_test

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/format/obj"
	"github.com/hkxkit/hkxkit/internal/format/raster"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/report"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// fuzzSeeds returns files that between them hold every kind of shape, body and joint.
func fuzzSeeds() [][]byte {
	old := fixture.New(fixture.WatchDogs)
	recent := fixture.New(fixture.WatchDogs2)
	shift := geom.Translation(geom.V(1, 2, 3))
	nested := old.List(old.Moved("hkpConvexTransformShape", old.Sphere(geom.Vec{}, 1), shift), old.Capsule(geom.Vec{}, geom.V(0, 0, 1), 0.5),
		old.Moved("hkpTransformShape", old.Mesh(solids.Torus(2, 0.5, 20, 10)), shift))
	withoutTypes, _ := recent.HkxWithCompendium(recent.Holder("nomadStaticPhysResourceData", recent.BenchShape()))
	return [][]byte{fixture.Bench(fixture.WatchDogs), fixture.Bench(fixture.WatchDogs2), fixture.Bench(fixture.Legion), fixture.Car(),
		fixture.Puppet(fixture.WatchDogs2), fixture.Puppet("hk_2014.1.0-r1"), old.Batch(nested), withoutTypes}
}

func FuzzDocument(f *testing.F) {
	for _, data := range fuzzSeeds() {
		f.Add(data)
	}
	finder := compendium.NewFinder()
	f.Fuzz(func(t *testing.T, data []byte) {
		containertest.Frugal(t, func() { useInEveryWay(t, slices.Clone(data), finder) })
	})
}

// useInEveryWay does all that the commands do with a file. Errors are allowed; panics and broken outputs are not.
func useInEveryWay(t *testing.T, data []byte, finder *compendium.Finder) {
	d, err := document.Parse(input.Alone(""), data, finder)
	if err != nil {
		return
	}
	d.Verify()
	d.World.Shapes.Trees()
	info := report.Describe(d)
	if _, err := json.Marshal(info); err != nil {
		t.Errorf("the report is not JSON: %v", err)
	}
	for line := range bytes.SplitSeq([]byte(info.Text()), []byte("\n")) {
		if words.Printable(string(line)) != string(line) {
			t.Errorf("%q is not plain text", line)
		}
	}
	if model, err := gltf.Encode(d.Scene, false); err == nil {
		const jsonStart = 20
		if err := json.NewDecoder(bytes.NewReader(model[jsonStart:])).Decode(new(struct{})); err != nil {
			t.Errorf("the GLB is not JSON: %v", err)
		}
	}
	_ = obj.Write(io.Discard, d.Scene, "model.mtl", false)
	_ = obj.WriteMaterials(io.Discard, d.Scene)
	raster.Draw(d.Scene, 16, 12)
	if written, err := d.File.Bytes(); err == nil {
		_, _ = document.Parse(input.Alone(""), written, finder)
	}
}
