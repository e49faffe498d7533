package tagfile_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func open(data []byte) (*tagfile.File, error) {
	f, err := tagfile.Parse(slices.Clone(data))
	if err != nil {
		return nil, err
	}
	return f, f.Link(f.Types)
}

func mustOpen(t *testing.T, data []byte) *tagfile.File {
	t.Helper()
	f, err := open(data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func written(t *testing.T, f *tagfile.File) []byte {
	t.Helper()
	data, err := f.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// staticHull returns a tagfile whose item 1 is the root and item 2 a hull, with relative arrays after it.
func staticHull(extra ...tagfile.Chunk) []byte {
	b := fixture.New(fixture.WatchDogs2)
	return b.Container(b.Holder("nomadStaticPhysResourceData", b.Hull(1, geom.Box{Max: geom.Splat(1)}.Corners()...)), extra...)
}

// spoiled returns staticHull after a change to its chunks.
func spoiled(t *testing.T, spoil func(f *tagfile.File)) []byte {
	f := mustOpen(t, staticHull())
	spoil(f)
	return f.Chunks.Append(nil)
}

func index(f *tagfile.File, name string) *tagfile.Chunk { return f.Chunks.Child("INDX").Child(name) }

// The words of a row of the item table.
const typeWord, offsetWord, countWord = 0, 1, 2

func setEntry(f *tagfile.File, item, word, n int) {
	binary.LittleEndian.PutUint32(index(f, "ITEM").Data[12*item+4*word:], uint32(n))
}

// moveToEnd moves an item that has no links behind the data and a gap.
func moveToEnd(f *tagfile.File, it *object.Item, gap int) {
	setEntry(f, it.Origin.Number, offsetWord, len(f.Data)+gap)
	f.Chunks.Child("DATA").Data = slices.Concat(f.Data, make([]byte, gap), it.Data)
}

func hullOf(f *tagfile.File) object.Value { return f.Graph.Root.Value().Get("shape").Deref() }

func TestUnknownChunksSurviveAnEdit(t *testing.T) {
	f := mustOpen(t, staticHull(tagfile.Leaf("SCFG", []byte("settings")), tagfile.Chunk{Name: "ZZZZ", Data: []byte("not chunks..")}))
	types := slices.Clone(f.Chunks.Child("TYPE").Data)
	hullOf(f).Get("vertices").Resize(40)
	again := mustOpen(t, written(t, f))
	var names []string
	for _, c := range again.Chunks.Children {
		names = append(names, c.Name)
	}
	if got := strings.Join(names, " "); got != "SDKV SCFG ZZZZ DATA TYPE INDX" {
		t.Errorf("got the chunks %s", got)
	}
	if string(again.Chunks.Child("SCFG").Data) != "settings" || string(again.Chunks.Child("ZZZZ").Data) != "not chunks.." ||
		!bytes.Equal(again.Chunks.Child("TYPE").Data, types) || hullOf(again).Get("vertices").Len() != 40 {
		t.Error("a chunk or the edit was lost")
	}
}

func TestProblemsAreReportedAndMended(t *testing.T) {
	for name, c := range map[string]struct {
		rule  string
		spoil func(*tagfile.File)
	}{
		"no patches":          {"fixups", func(f *tagfile.File) { index(f, "PTCH").Data = nil }},
		"a wrong slot type":   {"fixups", func(f *tagfile.File) { index(f, "PTCH").Data[0]++ }},
		"a patch of a number": {"fixups", func(f *tagfile.File) { addPatch(f, f.Graph.Root.Value().Get("navmeshIndex").Offset) }},
		"a patch twice":       {"fixups", func(f *tagfile.File) { addPatch(f, f.Patches[0].Offset) }},
		"a patch outside":     {"fixups", func(f *tagfile.File) { addPatch(f, 1<<30) }},
		"an unaligned array": {"alignment", func(f *tagfile.File) {
			moveToEnd(f, hullOf(f).Get("vertices").Target(), 4)
		}},
		"a distant array": {"relative-arrays", func(f *tagfile.File) {
			moveToEnd(f, hullOf(f).Get("vertices").Target(), 1<<16)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			f := mustOpen(t, spoiled(t, c.spoil))
			sound := mustOpen(t, staticHull())
			if got := f.Graph.Problems; len(got) != 1 || got[0].Rule != c.rule {
				t.Fatalf("got %v, want %s", got, c.rule)
			}
			mended := mustOpen(t, written(t, f))
			if len(mended.Graph.Problems) > 0 || containertest.Outline(mended.Graph) != containertest.Outline(sound.Graph) ||
				!bytes.Equal(hullOf(mended).Get("vertices").Bytes(16), hullOf(sound).Get("vertices").Bytes(16)) {
				t.Errorf("not mended: %v", mended.Graph.Problems)
			}
		})
	}
}

func addPatch(f *tagfile.File, offset int) {
	table := index(f, "PTCH")
	for _, n := range []int{f.Patches[0].Type, 1, offset} {
		table.Data = binary.LittleEndian.AppendUint32(table.Data, uint32(n))
	}
}

func TestFalseTablesAreRefused(t *testing.T) {
	redescribed := func(change func(root *object.Type)) func(*tagfile.File) {
		return func(f *tagfile.File) {
			change(f.Graph.Root.Type)
			*f.Chunks.Child("TYPE") = tagfile.Describe(f.Types)
		}
	}
	for want, spoil := range map[string]func(*tagfile.File){
		"lies outside":            func(f *tagfile.File) { setEntry(f, 2, countWord, 1<<31) },
		"but has room for":        func(f *tagfile.File) { setEntry(f, 1, countWord, 2) },
		"are described":           func(f *tagfile.File) { setEntry(f, 2, typeWord, 0xFFFF) },
		"is not an object":        func(f *tagfile.File) { setEntry(f, 1, typeWord, f.Entries[1].Type) },
		"links to item 255":       func(f *tagfile.File) { f.Data[f.Patches[0].Offset] = 255 },
		"no objects":              func(f *tagfile.File) { index(f, "ITEM").Data = nil },
		"objects and arrays, and": func(f *tagfile.File) { index(f, "ITEM").Data = make([]byte, 12*(limit.Items+1)) },
		"links, which is":         func(f *tagfile.File) { index(f, "PTCH").Data = make([]byte, 4*(limit.Links+1)) },
		"but ends before them":    func(f *tagfile.File) { index(f, "PTCH").Data[7] = 0x7F },
		"nor names a compendium":  func(f *tagfile.File) { f.Chunks.Child("TYPE").Name = "XXXX" },
		"has a false count":       func(f *tagfile.File) { copy(f.Chunks.Child("TYPE").Child("TNAM").Data, "\xE7\xFF\xFF\xFF") },
		"or is its own":           redescribed(func(root *object.Type) { root.Parent = root }),
		"contains itself":         redescribed(func(root *object.Type) { root.Fields[1].Type = root }),
		"links that overlap":      redescribed(func(root *object.Type) { root.Fields = slices.Repeat(root.Fields, 2) }),
		"a link beyond":           redescribed(func(root *object.Type) { root.Fields[0].Offset = root.Size }),
		"fields, and the limit":   redescribed(func(root *object.Type) { root.Fields = slices.Repeat(root.Fields[1:2], limit.Fields+1) }),
		"the name of a class":     redescribed(func(root *object.Type) { root.Name = strings.Repeat("x", limit.NameBytes+1) }),
	} {
		data := spoiled(t, spoil)
		containertest.Frugal(t, func() {
			if _, err := open(data); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

// Without a size, each item reaches to the next, and only the patch table tells its links.
func TestItemsOfUnknownTypesKeepTheirBytesAndLinks(t *testing.T) {
	data := spoiled(t, func(f *tagfile.File) {
		for _, it := range f.Graph.Items {
			it.Type.Kind = object.Opaque
			it.Type.Size = 0
			it.Type.Fields = nil
		}
		*f.Chunks.Child("TYPE") = tagfile.Describe(f.Types)
	})
	f := mustOpen(t, data)
	got := containertest.Outline(f.Graph)
	want := containertest.Outline(mustOpen(t, staticHull()).Graph)
	if got != want || !bytes.Equal(written(t, f), data) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAnEmptyItemStaysBeforeOneAtTheSameOffset(t *testing.T) {
	f := mustOpen(t, spoiled(t, func(f *tagfile.File) {
		for _, n := range []int{0x20 << 24, hullOf(f).Get("planes").Target().Origin.Offset, 1} {
			index(f, "ITEM").Data = binary.LittleEndian.AppendUint32(index(f, "ITEM").Data, uint32(n))
		}
	}))
	if again := mustOpen(t, written(t, f)); !slices.Equal(again.Entries, f.Entries) {
		t.Errorf("got %v, want %v", again.Entries, f.Entries)
	}
}

func TestEditsThatCantBeWritten(t *testing.T) {
	f := mustOpen(t, staticHull())
	hullOf(f).Get("vertices").Resize(5000)
	if _, err := f.Bytes(); err == nil || !strings.Contains(err.Error(), "16-bit offsets") {
		t.Errorf("got %v for 80 KB of relative arrays", err)
	}
	f = mustOpen(t, staticHull())
	f.Graph.Root.Value().Get("shape").Link(f.Graph.New(&object.Type{Name: "hkNovelty", Size: 16}).Item)
	if _, err := f.Bytes(); !errors.Is(err, object.ErrNoClass) || !strings.Contains(err.Error(), "hkNovelty") {
		t.Errorf("got %v for a class that the file lacks", err)
	}
}

func TestACompendiumServesTheFileThatNamesIt(t *testing.T) {
	b := fixture.New(fixture.Legion)
	data, described := b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))
	f, err := tagfile.Parse(data[16:])
	c, compendiumErr := tagfile.ParseCompendium(described[2:])
	if err := errors.Join(err, compendiumErr); err != nil {
		t.Fatal(err)
	}
	if !f.NeedsCompendium() || !slices.Contains(c.Signatures, f.Signature) {
		t.Fatalf("the file names %q, and the compendium has %q", f.Signature, c.Signatures)
	}
	if err := f.Link(c.Types); err != nil || !hullOf(f).Is("hknpCompressedMeshShape") || !bytes.Equal(written(t, f), data[16:]) {
		t.Errorf("the file did not come back as it was: %v", err)
	}
	for n := 2; n < len(described); n++ {
		if _, err := tagfile.ParseCompendium(described[2:n]); err == nil {
			t.Fatalf("%d of its %d bytes were read as a compendium", n, len(described))
		}
	}
}

func TestAStringWithoutATypeIsWrittenAsItWas(t *testing.T) {
	f := mustOpen(t, fixture.Puppet(fixture.WatchDogs2)[16:])
	text := f.Graph.Items[slices.IndexFunc(f.Graph.Items, func(it *object.Item) bool { return it.Role == object.Text })]
	setEntry(f, text.Origin.Number, typeWord, int(text.Origin.Flags)<<24)
	if data := f.Chunks.Append(nil); !bytes.Equal(written(t, mustOpen(t, data)), data) {
		t.Error("the file changed")
	}
}
