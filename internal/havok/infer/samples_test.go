package infer_test

import (
	"reflect"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/infer"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/infertest"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

var inferable = []string{
	"real/fallout76/deathclaw_fo76.hkx", "real/fallout76/deathclaw_fo76_2.hkx", "real/fallout76/floater_fo76_2.hkx",
	"standins/wd2/graphics/prop.hkx", "standins/wd2/graphics/ragdoll.hkx", "standins/wd2/roads/road.phys",
	"standins/wdl/generated/primitives/prim.hkx", "standins/wdl/graphics/prop.hkx",
}

func TestSamplesReadAsWithTheirTypes(t *testing.T) {
	for _, name := range inferable {
		t.Run(name, func(t *testing.T) {
			original := containertest.Open(t, name)
			files := [][]byte{infertest.Strip(t, samples.Read(t, name), 1), infertest.Strip(t, samples.Read(t, name), 2)}
			if original.Tagfile.NeedsCompendium() {
				files = append(files, samples.Read(t, name))
			}
			for _, data := range files {
				f, result := open(t, data)
				sameItems(t, f.Graph, original.Graph, result)
				sameScene(t, f.Graph, original.Graph)
			}
		})
	}
}

func sameScene(t *testing.T, inferred, original *object.Graph) {
	t.Helper()
	got, err := physics.Read(inferred)
	want, originalErr := physics.Read(original)
	if err != nil || originalErr != nil {
		t.Fatal(err, originalErr)
	}
	if len(want.Shapes.Leaves) == 0 || !reflect.DeepEqual(got.Scene, want.Scene) {
		t.Errorf("the scene of %d shapes differs from the original's of %d", len(got.Shapes.Leaves), len(want.Shapes.Leaves))
	}
}

func parse(tb testing.TB, data []byte) *tagfile.File {
	tb.Helper()
	_, start := wrapper.Locate(data)
	f, err := tagfile.Parse(data[start:])
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

// A number that an empty field borrows is written into the file once the field is filled, so it must be the real one.
func TestEveryNumberIsTheRealOne(t *testing.T) {
	for _, name := range inferable {
		original := containertest.Open(t, name)
		result, err := infer.Types(parse(t, samples.Read(t, name)))
		if err != nil {
			t.Fatal(err)
		}
		var compare func(path string, got, want *object.Type)
		compare = func(path string, got, want *object.Type) {
			switch {
			case got.IsLink() && got.Number == 0:
			case got.IsLink() && got.Number != want.Number, got.Kind == object.Array && got.Elem.Number != want.Elem.Number:
				t.Errorf("%s: %s has type %d, want %d (%s)", name, path, got.Number, want.Number, want)
			case got.Kind == object.Record:
				for _, field := range want.AllFields() {
					compare(path+"."+field.Name, got.Field(field.Name).Type, field.Type)
				}
			}
		}
		for _, it := range original.Graph.Items {
			compare(it.Type.Name, result.Types[it.Type.Number], it.Type)
		}
	}
}

// Later versions have the same classes with other layouts, which makes them the nearest thing to a wrong guess.
func TestOtherLayoutsAreNotMistakenForOurs(t *testing.T) {
	tried := 0
	for _, name := range containertest.Names(t) {
		original := containertest.Open(t, name)
		if original.Tagfile == nil || original.Version < "20180000" {
			continue
		}
		for _, version := range []string{"20150100", "20170200"} {
			f := parse(t, samples.Read(t, name))
			f.Version = version
			tried++
			result, err := infer.Types(f)
			if err != nil {
				continue
			}
			for _, it := range original.Graph.Items {
				if got := result.Types[it.Type.Number]; it.Role == object.Object && got.Size > 0 && !got.Partial {
					sameFields(t, name+" as "+version+": "+it.Type.Name, got, it.Type)
				}
			}
		}
	}
	if tried == 0 {
		t.Error("no sample is of a later version")
	}
}

func BenchmarkTypes(b *testing.B) {
	for _, name := range []string{"standins/wd2/graphics/prop.hkx", "standins/wdl/graphics/prop.hkx", "standins/wd2/graphics/ragdoll.hkx"} {
		b.Run(name, func(b *testing.B) {
			f := parse(b, samples.Read(b, name))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := infer.Types(f); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
