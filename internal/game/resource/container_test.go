package resource_test

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func open(t *testing.T, data []byte) *resource.File {
	t.Helper()
	f, err := resource.Open(slices.Clone(data), nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(f.Graph.Problems) > 0 {
		t.Fatal(f.Graph.Problems)
	}
	return f
}

func written(t *testing.T, f *resource.File) []byte {
	t.Helper()
	data, err := f.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// onEveryPlatform runs a test on a file of two bodies, below a root of the game's own that a packfile doesn't describe.
func onEveryPlatform(t *testing.T, test func(t *testing.T, data []byte)) {
	run := func(version string, rules layout.Rules, bigEndian bool) {
		t.Run(fmt.Sprint(version, rules, bigEndian), func(t *testing.T) {
			b := fixture.NewFor(version, rules, bigEndian)
			system := b.System([]fixture.Body{
				{Name: "first", Shape: b.Hull(1, geom.Box{Max: geom.Splat(1)}.Corners()...), Mass: 1},
				{Name: "second", Shape: b.BenchShape(), Mass: 2},
			}, nil)
			root := b.Object("nomadFacadePhysResourceData", map[string]int{"navmeshIndex": 0x1234})
			object.SetWords(root.Get("cornerVertices"), []uint16{0xABCD, 0xEF01})
			root.Get("shape").Link(system.Item)
			test(t, b.Container(root))
		})
	}
	for _, size := range []int{4, 8} {
		run(fixture.WatchDogs2, layout.Rules{PointerSize: size}, false)
		for _, bigEndian := range []bool{false, true} {
			run(fixture.WatchDogs, layout.Rules{PointerSize: size}, bigEndian)
			run(fixture.WatchDogs, layout.Rules{PointerSize: size, ReusePadding: true}, bigEndian)
		}
	}
}

// bodiesOf returns the array of bodies, or of pointers to them.
func bodiesOf(f *resource.File) object.Value {
	system := f.Graph.Root.Links[0].To.Value()
	if system.Has("rigidBodies") {
		return system.Get("rigidBodies")
	}
	system.Get("referencedObjects").Reset(0)
	return system.Get("bodyCinfos")
}

func bodyOf(f *resource.File, i int) object.Value {
	if body := bodiesOf(f).Index(i); body.Type.Kind != object.Pointer {
		return body
	}
	return bodiesOf(f).Index(i).Deref()
}

// edited applies a change, and returns the file as it reads back. The root and its array must pass through untouched.
func edited(t *testing.T, data []byte, change func(*resource.File)) *resource.File {
	t.Helper()
	f := open(t, data)
	before := open(t, data).Graph.Root
	change(f)
	again := open(t, written(t, f))
	if got, want := containertest.Outline(again.Graph), containertest.Outline(f.Graph); got != want {
		t.Errorf("read back\n%swrote\n%s", got, want)
	}
	numbers := func(root *object.Item) []byte { return root.Data[root.Links[0].At+4 : root.Links[1].At] }
	if root := again.Graph.Root; !bytes.Equal(numbers(root), numbers(before)) || !bytes.Equal(root.Links[1].To.Data, before.Links[1].To.Data) {
		t.Error("the game's own object changed")
	}
	return again
}

func TestUneditedFilesComeBackByteForByte(t *testing.T) {
	onEveryPlatform(t, func(t *testing.T, data []byte) {
		if !bytes.Equal(written(t, open(t, data)), data) {
			t.Error("the file changed")
		}
	})
}

func TestResizing(t *testing.T) {
	onEveryPlatform(t, func(t *testing.T, data []byte) {
		long := strings.Repeat("long ", 30)
		f := edited(t, data, func(f *resource.File) { bodyOf(f, 0).Get("name").SetText(long) })
		if first, second := bodyOf(f, 0).Get("name").Text(), bodyOf(f, 1).Get("name").Text(); first != long || second != "second" {
			t.Errorf("got %q and %q", first, second)
		}
	})
}

func TestAdding(t *testing.T) {
	onEveryPlatform(t, func(t *testing.T, data []byte) {
		f := edited(t, data, func(f *resource.File) {
			added := bodiesOf(f).Append()
			if added.Type.Kind == object.Pointer {
				added.Link(bodyOf(f, 0).Item.Clone())
			} else {
				added.CopyFrom(bodyOf(f, 0))
				added.Get("shape").Link(added.Get("shape").Target().Clone())
			}
			bodyOf(f, 2).Get("name").SetText("third")
		})
		if got, want := len(f.Graph.Objects()), len(open(t, data).Graph.Objects())+1; got != want ||
			bodyOf(f, 0).Get("name").Text() != "first" || bodyOf(f, 2).Get("name").Text() != "third" {
			t.Errorf("got %d objects, want %d and both names", got, want)
		}
	})
}

func TestRemovingDropsWhatOnlyItHeld(t *testing.T) {
	onEveryPlatform(t, func(t *testing.T, data []byte) {
		f := edited(t, data, func(f *resource.File) { bodiesOf(f).Remove(1) })
		if outline := containertest.Outline(f.Graph); bodiesOf(f).Len() != 1 || strings.Contains(outline, "Mesh") || f.Wrapper.SizeFault() != "" {
			t.Errorf("left:\n%s", outline)
		}
	})
}

func TestWrappersFollowAnEdit(t *testing.T) {
	old := fixture.New(fixture.WatchDogs)
	recent := fixture.New(fixture.WatchDogs2)
	phys := recent.Phys(recent.BenchShape())
	binary.LittleEndian.PutUint32(phys[8:], uint32(len(phys)))
	for name, c := range map[string]struct {
		data   []byte
		sizeAt int
	}{
		"hkx":    {fixture.Bench(fixture.Legion), 8},
		"stray":  {slices.Concat([]byte{1, 2, 3}, fixture.Bench(fixture.WatchDogs), []byte("end")), 11},
		"phys":   {phys, 8},
		"cbatch": {old.Batch(old.BenchShape()), 32},
	} {
		f := open(t, c.data)
		last := f.Graph.Items[len(f.Graph.Items)-1]
		last.Origin.Tail = bytes.Repeat([]byte{1}, 64)
		got := written(t, f)
		want := slices.Clone(f.Wrapper.Before)
		growth := len(got) - len(c.data)
		binary.LittleEndian.PutUint32(want[c.sizeAt:], binary.LittleEndian.Uint32(want[c.sizeAt:])+uint32(growth))
		if w := open(t, got).Wrapper; growth <= 0 || !bytes.Equal(w.Before, want) || !bytes.Equal(w.After, f.Wrapper.After) {
			t.Errorf("%s grew by %d, and got the header % x", name, growth, w.Before)
		}
	}
}

func TestFilesCutAtAnyLengthGiveOneLine(t *testing.T) {
	for _, data := range [][]byte{fixture.Bench(fixture.WatchDogs), fixture.Bench(fixture.WatchDogs2)} {
		for n := range data {
			_, err := resource.Open(data[:n:n], nil)
			if err == nil || words.Printable(err.Error()) != err.Error() || n >= 4 && !strings.Contains(err.Error(), "cut short") || n == 0 && !strings.Contains(err.Error(), "empty") {
				t.Fatalf("%d of %d bytes: got %v", n, len(data), err)
			}
		}
	}
}

func TestOtherFilesSayWhatTheyAre(t *testing.T) {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, err := w.Write(fixture.Car())
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	b := fixture.New(fixture.Legion)
	_, compendium := b.HkxWithCompendium(b.BenchShape())
	for want, data := range map[string][]byte{
		"looks compressed":     packed.Bytes(),
		"header is there":      slices.Concat(fixture.Car()[:16], packed.Bytes()),
		"Havok XML":            []byte(`<?xml version="1.0"?><hkpackfile classversion="8">`),
		"before Havok 2015":    {0x1E, 0x0D, 0xB0, 0xCA, 0xCE, 0xFA, 0x11, 0xD0},
		"another kind of file": []byte("Notes on the TAG0 chunk of a Havok file\n"),
		"type compendium":      compendium,
	} {
		if _, err := resource.Open(data, nil); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "; ") {
			t.Errorf("got %v, want %q and a remedy", err, want)
		}
	}
}
