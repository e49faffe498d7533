package object_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

var classes = layout.New("", layout.Rules{PointerSize: 8}, `
id
	value uint16
entry
	name string
	next *thing
base
	small int8
thing : base
	large uint64
	half half
	single float
	id id
	vector vector4
	three [3]int16
	numbers []uint32
	entries []entry
	next *thing
`)

func newThing(bigEndian bool) object.Value {
	return (&object.Graph{BigEndian: bigEndian}).New(classes.Class("thing"))
}

func withEntries(names ...string) object.Value {
	v := newThing(false)
	for _, name := range names {
		v.Get("entries").Append().Get("name").SetText(name)
	}
	return v
}

func namesOf(v object.Value) string {
	var names []string
	for _, entry := range v.Get("entries").Each {
		names = append(names, entry.Get("name").Text())
	}
	return strings.Join(names, ",")
}

// asRead returns the graph below a root as a reader would leave it, with further items that nothing links to.
func asRead(root *object.Item, loose ...*object.Item) (*object.Graph, error) {
	g := &object.Graph{Root: root}
	g.Items = append(g.Arrange(false), loose...)
	for i, it := range g.Items {
		it.Edited = false
		it.Origin = object.Origin{Number: i + 1, Offset: 256 * i}
	}
	return g, g.Seal()
}

func TestNumbersInBothByteOrders(t *testing.T) {
	for bigEndian, stored := range map[bool]string{false: "\x34\x12\x00\x00\x80\x3F", true: "\x12\x34\x3F\x80\x00\x00"} {
		v := newThing(bigEndian)
		v.Get("small").SetInt(-3)
		v.Get("large").SetUint(math.MaxUint64 - 1)
		v.Get("half").SetFloat(1.003)
		v.Get("single").SetFloat(1)
		v.Get("id").SetInt(0x1234)
		v.Get("vector").SetLane(3, 2.5)
		v.Get("three").Index(2).SetInt(-300)
		object.SetWords(v.Get("numbers"), []uint32{1, 1 << 31})
		got := []any{v.Get("small").Int(), v.Get("large").Uint(), v.Get("half").Float(), v.Get("id.value").Int(), v.Get("vector").Lane(3),
			v.Get("three").Index(2).Int(), v.Get("numbers").Index(1).Int(), object.Words[uint32](v.Get("numbers"))[0], string(v.Get("id").Raw()) + string(v.Get("single").Raw())}
		if want := []any{-3, uint64(math.MaxUint64 - 1), 1.0, 0x1234, float32(2.5), -300, 1 << 31, uint32(1), stored}; !slices.Equal(got, want) {
			t.Errorf("big-endian %t: got %v, want %v", bigEndian, got, want)
		}
	}
}

func TestMisuseIsAnErrorAndNoPanic(t *testing.T) {
	for want, misuse := range map[string]func(v object.Value){
		"has no field id.other":   func(v object.Value) { v.Get("id.other") },
		"should hold small is":    func(v object.Value) { v.Get("next").Deref().Get("small") },
		"doesn't fit a field":     func(v object.Value) { v.Get("id").SetInt(1 << 16) },
		"where a number should":   func(v object.Value) { v.Get("vector").Uint() },
		"where a link should":     func(v object.Value) { v.Get("large").Deref() },
		"a vector or a transform": func(v object.Value) { v.Get("vector").Lane(4) },
		"outside an array of 3":   func(v object.Value) { v.Get("three").Index(3) },
		"outside an array of 1":   func(v object.Value) { v.Get("entries").Index(-1) },
		"outside an array of 0":   func(v object.Value) { v.Get("numbers").Index(0) },
		"16 bytes, not 4":         func(v object.Value) { object.Words[uint32](v.Get("entries")) },
		"shorter than its":        func(v object.Value) { v.Item.Data = v.Item.Data[:8]; v.Get("vector").Lane(0) },
		"doesn't match its":       func(v object.Value) { v.Get("entries").Target().Count = 9; v.Get("entries").Len() },
		"lead to an object":       func(v object.Value) { v.Get("next").Link(v.Get("entries").Target()); v.Get("next").Deref() },
		"into the middle":         func(v object.Value) { v.Item.Links[0].Within = 4; v.Get("entries").Len() },
	} {
		if err := object.Try(func() { misuse(withEntries("a")) }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOtherPanicsGoOn(t *testing.T) {
	defer func() {
		if got := recover(); got != "a bug" {
			t.Errorf("got %v", got)
		}
	}()
	t.Errorf("got the error %v", object.Try(func() { panic("a bug") }))
}

func TestArraysCarryTheirLinks(t *testing.T) {
	for want, change := range map[string]func(entries object.Value){
		"a,c":     func(e object.Value) { e.Remove(1) },
		"a,b":     func(e object.Value) { e.Resize(2) },
		"a,b,c,":  func(e object.Value) { e.Resize(4) },
		",":       func(e object.Value) { e.Reset(2) },
		"":        func(e object.Value) { e.Resize(0) },
		"a,,c":    func(e object.Value) { e.Index(1).Clear() },
		"a,b,c,a": func(e object.Value) { e.Append().CopyFrom(e.Index(0)) },
	} {
		v := withEntries("a", "b", "c")
		change(v.Get("entries"))
		if namesOf(v) != want {
			t.Errorf("got %q, want %q", namesOf(v), want)
		}
	}
}

func TestAnEditLeavesASharedArrayToItsOtherOwner(t *testing.T) {
	v := withEntries("a", "b")
	other := newThing(false)
	other.Get("entries").Link(v.Get("entries").Target())
	v.Get("next").Link(other.Item)
	if _, err := asRead(v.Item); err != nil {
		t.Fatal(err)
	}
	v.Get("entries").Remove(0)
	if namesOf(v) != "b" || namesOf(other) != "a,b" {
		t.Errorf("got %q and %q", namesOf(v), namesOf(other))
	}
}

func TestACloneOwnsItsArraysAndSharesObjects(t *testing.T) {
	v := withEntries("a")
	v.Get("next").Link(v.Item)
	twin := v.Item.Clone().Value()
	twin.Get("entries").Index(0).Get("name").Target().Data[0] = 'z'
	if namesOf(v) != "a" || namesOf(twin) != "z" || twin.Get("next").Target() != v.Item {
		t.Errorf("got %q and %q", namesOf(v), namesOf(twin))
	}
}

func TestArrangeKeepsLooseObjectsAndDropsThoseCutOff(t *testing.T) {
	root := withEntries("a")
	cut := withEntries("b")
	kept := newThing(false)
	loose := newThing(false)
	added := newThing(false)
	root.Get("entries").Index(0).Get("next").Link(cut.Item)
	root.Get("next").Link(kept.Item)
	kept.Get("next").Link(root.Item)
	g, err := asRead(root.Item, loose.Item)
	if err != nil {
		t.Fatal(err)
	}
	root.Get("entries").Index(0).Get("next").Link(added.Item)
	for last, want := range map[bool][]*object.Item{false: {root.Item, added.Item, kept.Item, loose.Item}, true: {root.Item, kept.Item, loose.Item, added.Item}} {
		items := g.Arrange(last)
		if len(items) != len(want)+2 || !slices.Equal(slices.DeleteFunc(items, func(it *object.Item) bool { return it.Role != object.Object }), want) {
			t.Errorf("with new objects last %t, the items are wrong", last)
		}
	}
}

func TestSharingIsCountedThroughArrays(t *testing.T) {
	// The array is shared by the owners, and its one string by its entries, so the two multiply.
	for owners, want := range map[int]error{3: nil, 5: object.ErrShared} {
		root := withEntries(strings.Repeat("x", limit.SharedBytes/16), "", "", "")
		for _, entry := range root.Get("entries").Each {
			entry.Get("name").Link(root.Get("entries").Index(0).Get("name").Target())
		}
		for range owners - 1 {
			owner := newThing(false)
			owner.Get("entries").Link(root.Get("entries").Target())
			owner.Get("next").Link(root.Item)
			root = owner
		}
		if _, err := asRead(root.Item); !errors.Is(err, want) {
			t.Errorf("%d owners: got %v", owners, err)
		}
	}
}

func TestAnArrayThatLeadsToItselfIsCountedOnce(t *testing.T) {
	entries := withEntries("a").Get("entries")
	entries.Index(0).Get("name").Link(entries.Target())
	if got := entries.Target().Bulk(); got > 100 {
		t.Errorf("got %d bytes", got)
	}
}
