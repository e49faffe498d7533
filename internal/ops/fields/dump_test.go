package fields_test

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/havok/container"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
	"github.com/hkxkit/hkxkit/internal/ops/report"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// checkFaithful checks that a dump shows each object once, and that setting every value it shows changes no byte.
func checkFaithful(t *testing.T, name string, f *resource.File) {
	t.Helper()
	original, err := f.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	tree := fields.New(f)
	objects := f.Graph.Objects()
	shown := 0
	visit(decode(t, dump(t, tree, "")).(map[string]any)["root"], "root", func(path string, value any) {
		switch v := value.(type) {
		case map[string]any:
			if v["$class"] == nil {
				return
			}
			if id, _ := v["$id"].(json.Number).Int64(); v["$path"] != path || v["$class"] != objects[id].Type.Name {
				t.Fatalf("%s: object %d, a %s, claims to be a %s at %s, but is at %s", name, id, objects[id].Type.Name, v["$class"], v["$path"], path)
			}
			shown++
		case nil, []any:
		default:
			text, _ := json.Marshal(v)
			if change, err := tree.Set(path, string(text)); err != nil || change.Path != path || !bytes.Equal(change.Old, change.New) {
				t.Fatalf("%s: %s=%s: %s, %v", name, path, text, change, err)
			}
		}
	})
	if others := strings.Count(dump(t, tree, "others"), `"$class"`); shown+others != len(objects) {
		t.Errorf("%s: %d and %d of %d objects are shown", name, shown, others, len(objects))
	}
	if after, err := f.Bytes(); err != nil || !bytes.Equal(after, original) {
		t.Errorf("%s: the dump's own values changed the file (%v)", name, err)
	}
}

func TestGeneratedFilesDumpFaithfully(t *testing.T) {
	for name, data := range map[string][]byte{"car": fixture.Car(), "puppet": fixture.Puppet(fixture.WatchDogs2), "bench": fixture.Bench(fixture.Legion)} {
		checkFaithful(t, name, documenttest.Parse(t, data).File)
	}
}

func TestSamplesDumpFaithfully(t *testing.T) {
	for _, name := range containertest.Names(t) {
		if d := documenttest.Sample(t, name); len(d.Data) < 45_000 {
			checkFaithful(t, name, d.File)
		} else if !json.Valid([]byte(dump(t, fields.New(d.File), ""))) {
			t.Errorf("%s: the dump is not JSON", name)
		}
	}
}

func TestValuesAreShownExactly(t *testing.T) {
	tree := fields.New(puppet(t).File)
	const body = "root.system.bodyCinfos[0]."
	for _, c := range []struct{ path, value, want string }{
		{"mass", "0.1", "0.1"},
		{"mass", "-0", "-0.0"},
		{"mass", "1e-45", "1e-45"},
		{"mass", "3.4028235e38", "3.4028235e+38"},
		{"mass", "-inf", `"-inf"`},
		{"mass", "bits:0x7f800001", `"nan:0x7f800001"`},
		{"position", "1,2,3,int:77", `[1, 2, 3, "int:77"]`},
		{"position", "(4 5 6)", `[4, 5, 6, "int:77"]`},
		{"position.w", "bits:0x00030002", `"bits:0x00030002"`},
		{"orientation", "0.5,0.5,0.5,0.5000001", "[0.5, 0.5, 0.5, 0.5000001]"},
		{"userData", "0xFFFFFFFFFFFFFFFF", `"18446744073709551615"`},
		{"userData", "010", "10"},
		{"flags", "0xFFFFFFFF", "-1"},
		{"flags", "-2147483648", "-2147483648"},
		{"name", "a\x1b[2J\u009b\u202e\"é", `"a\u001b[2J\u009b\u202e\"é"`},
		{"name", "caf\xe9", `"hex:636166e9"`},
		{"name", "hex:6865783a", `"hex:6865783a"`},
		{"name", `"null"`, `"null"`},
		{"name", "null", "null"},
	} {
		for _, value := range []string{c.value, c.want} {
			if _, err := tree.Set(body+c.path, value); err != nil {
				t.Errorf("%s=%s: %v", c.path, value, err)
			} else if got := dump(t, tree, body+c.path); got != c.want {
				t.Errorf("%s=%s shows as %s, not %s", c.path, value, got, c.want)
			}
		}
	}
}

func TestGapsShowOnlyWhenNotZero(t *testing.T) {
	d := car(t)
	if got := dump(t, fields.New(d.File), door+".material"); strings.Contains(got, "@") {
		t.Errorf("zero padding is shown: %s", got)
	}
	d = set(t, d, door+".material.@1:u8=0xAB")
	if got := dump(t, fields.New(d.File), door+".material"); !strings.Contains(got, `"@0x1": "hex:ab"`) {
		t.Errorf("the gap is missing: %s", got)
	}
}

func TestUnknownChunksAreShown(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	d := documenttest.Parse(t, b.Container(b.BenchShape(), tagfile.Leaf("SCFG", []byte{1, 2, 3, 4})))
	if got := dump(t, fields.New(d.File), "container"); !strings.Contains(got, `{"name": "SCFG", "bytes": "hex:01020304"}`) {
		t.Error(got)
	}
}

func fileOf(t *testing.T, items ...*object.Item) *resource.File {
	for i, it := range items {
		it.Origin.Number = i + 1
	}
	g := &object.Graph{Root: items[0], Items: items}
	if err := g.Seal(); err != nil {
		t.Fatal(err)
	}
	return &resource.File{Container: container.Container{Graph: g, Tagfile: &tagfile.File{}}}
}

func TestALongCycleStaysShallow(t *testing.T) {
	class := &object.Type{Name: "ring", Kind: object.Record, Size: 8}
	class.Fields = []object.Field{{Name: "next", Type: layout.NewBasics(8).Pointer(class)}}
	items := make([]*object.Item, 30_000)
	for i := range items {
		items[i] = (&object.Graph{}).New(class).Item
	}
	for i, it := range items {
		it.Value().Get("next").Link(items[(i+1)%len(items)])
	}
	text := dump(t, fields.New(fileOf(t, items...)), "")
	if !json.Valid([]byte(text)) || strings.Count(text, `"$class"`) != len(items) || strings.Contains(text, strings.Repeat(" ", 120)) {
		t.Errorf("%d of %d objects are shown, or they nest deeply", strings.Count(text, `"$class"`), len(items))
	}
}

func TestFalseClassesCostNoMoreThanTheirBytes(t *testing.T) {
	doubling := layout.NewBasics(8).Basic("uint32")
	for range 60 {
		doubling = &object.Type{Name: "twice", Kind: object.Record, Size: 4, Fields: []object.Field{{Name: "a", Type: doubling}, {Name: "b", Type: doubling}}}
	}
	itself := &object.Type{Name: "itself", Kind: object.Inline, Size: 4, Len: 1}
	itself.Elem = itself
	class := &object.Type{Name: "odd", Kind: object.Record, Size: 24, Fields: []object.Field{
		{Name: "same", Type: doubling},
		{Name: "same", Offset: 4, Type: itself},
		{Name: "a.b", Offset: 8, Type: &object.Type{Kind: object.Inline, Size: 4, Len: 1 << 24}},
		{Name: "empty", Offset: 12, Type: &object.Type{Kind: object.Inline, Size: 4, Len: 1 << 24, Elem: object.Unknown}},
		{Name: "three", Offset: 16, Type: &object.Type{Kind: object.Int, Size: 3}},
		{Name: "beyond", Offset: 22, Type: doubling},
	}}
	it := (&object.Graph{}).New(class).Item
	copy(it.Data, "aaaabbbbccccddddeeefffff")
	text := dump(t, fields.New(fileOf(t, it)), "root")
	for _, want := range []string{"61616161", "62626262", "63636363", "64646464", "656565", "66666666 66", `"field@0x4"`, `"field@0x8"`} {
		if !json.Valid([]byte(text)) || len(text) > 2000 || strings.Count(text, want) != 1 {
			t.Fatalf("%s is not shown once in %s", want, text)
		}
	}
}

func TestClassesListWhatIsUsed(t *testing.T) {
	classes := fields.ClassesOf(car(t).File, "built-in").Classes
	for name, size := range map[string]int{"hkpMaterial": 12, "nomadVehiclePhysResourceData": 0} {
		if !slices.ContainsFunc(classes, func(c report.Class) bool { return c.Name == name && c.Size == size }) {
			t.Errorf("%s, of %d bytes, is missing", name, size)
		}
	}
}

func BenchmarkDumpLargestSample(b *testing.B) {
	d := documenttest.Sample(b, "real/darksouls3/h30_00_00_00_000202.hkx")
	for b.Loop() {
		if err := fields.New(d.File).Dump(io.Discard, ""); err != nil {
			b.Fatal(err)
		}
	}
}
