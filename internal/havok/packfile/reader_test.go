package packfile_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/packfile"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func read(t *testing.T, data []byte) *packfile.File {
	t.Helper()
	f, err := packfile.Read(slices.Clone(data))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func written(t *testing.T, f *packfile.File) []byte {
	t.Helper()
	data, err := f.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestOwnTypesDescribeAGamesClass(t *testing.T) {
	for _, p := range []int{4, 8} {
		if f := read(t, facade(p)); f.OwnTypes || f.Graph.Root.Value().Has("cornerVertices") {
			t.Fatal("the class is known without its description")
		}
		data := withTypes(facade(p), facadeClasses(p))
		f := read(t, data)
		root := f.Graph.Root.Value()
		if !f.OwnTypes || !root.Is("base") || root.Get("navmeshIndex").Int() != 7 || !root.Get("shape").Deref().Is("hkpSphereShape") {
			t.Fatalf("%d-byte pointers: the root was not read by its description", p)
		}
		if !bytes.Equal(written(t, f), data) {
			t.Errorf("%d-byte pointers: the unedited file changed", p)
		}
		if f.Graph.Class("hkpSphereShape") == nil || f.Graph.Class("hkpListShape") != nil {
			t.Errorf("%d-byte pointers: only the file's classes may be added", p)
		}
		want := append(object.Words[uint16](root.Get("cornerVertices")), slices.Repeat([]uint16{13}, 20)...)
		object.SetWords(root.Get("cornerVertices"), want)
		if got := object.Words[uint16](read(t, written(t, f)).Graph.Root.Value().Get("cornerVertices")); !slices.Equal(got, want) || got[2] != 12 {
			t.Errorf("%d-byte pointers: got %v", p, got)
		}
	}
}

// describedFacade is facade with its root's class described, and where that root starts.
func describedFacade() (data []byte, root int) {
	data = withTypes(facade(8), facadeClasses(8))
	return data, word(data, dataHeader)
}

const cornerCount = 40 // the offset of the length of the root's array

func TestProblemsAreReported(t *testing.T) {
	for want, spoil := range map[string]func(data []byte, root int){
		"has no fixup":       func(data []byte, _ int) { setWord(data, table(data, locals), -1) },
		"of its class":       func(data []byte, _ int) { moveSphere(data, 16) },
		"is not aligned to ": func(data []byte, _ int) { moveSphere(data, -4) },
	} {
		data, root := describedFacade()
		spoil(data, root)
		if got := read(t, data).Graph.Problems; len(got) != 1 || !strings.Contains(got[0].Message, want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

// moveSphere changes where the fixups put the second object.
func moveSphere(data []byte, by int) {
	for _, at := range []int{table(data, virtuals) + 12, table(data, globals) + 8} {
		setWord(data, at, word(data, at)+by)
	}
}

func TestWritingMendsAlignment(t *testing.T) {
	data, _ := describedFacade()
	moveSphere(data, -4)
	f := read(t, data)
	if again := read(t, written(t, f)); f.Graph.Problems[0].Rule != "alignment" || len(again.Graph.Problems) > 0 ||
		containertest.Outline(again.Graph) != containertest.Outline(f.Graph) {
		t.Errorf("%v became %v", f.Graph.Problems, again.Graph.Problems)
	}
}

func TestAPointerToNoObjectIsReported(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	data := b.Container(b.BenchShape())
	at := table(data, globals) + 8
	setWord(data, at, word(data, at)+16)
	if got := read(t, data).Graph.Problems; len(got) != 1 || got[0].Rule != "fixups" || !strings.Contains(got[0].Message, "leads to no object") {
		t.Errorf("got %v", got)
	}
}

func TestAPointerIntoAnArrayStaysOne(t *testing.T) {
	data := facade(8)
	setWord(data, table(data, globals)+8, word(data, table(data, locals)+4)+4)
	if got := written(t, read(t, data)); !bytes.Equal(got, data) {
		t.Error("the file changed")
	}
}

func TestFalseTablesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(data []byte, root int){
		"gives pointers 2 bytes":    func(data []byte, _ int) { data[16] = 2 },
		"sections is cut short":     func(data []byte, _ int) { setWord(data, 20, 1<<30) },
		"puts the root in section":  func(data []byte, _ int) { setWord(data, 24, 3) },
		"no object starts":          func(data []byte, _ int) { setWord(data, 28, 4) },
		"should reach offset":       func(data []byte, _ int) { setWord(data, dataHeader+24, 1<<30) },
		"starts inside the header":  func(data []byte, _ int) { setWord(data, dataHeader, 16) },
		"sections overlap":          func(data []byte, _ int) { setWord(data, typesHeader+24, word(data, typesHeader+24)+16) },
		"a fixup points to offset":  func(data []byte, _ int) { setWord(data, table(data, locals)+4, 1<<30) },
		"points outside the file":   func(data []byte, _ int) { setWord(data, table(data, globals)+4, 9) },
		"overlaps another":          func(data []byte, _ int) { copy(data[table(data, globals):], data[table(data, locals):][:4]) },
		"where no name starts":      func(data []byte, _ int) { setWord(data, table(data, virtuals)+8, 6) },
		"lies outside its section":  func(data []byte, _ int) { setWord(data, table(data, virtuals), 1<<30) },
		"claims 1073741824 element": func(data []byte, root int) { setWord(data, root+cornerCount, 1<<30) },
		"false size or count":       func(data []byte, _ int) { setWord(data, word(data, typesHeader)+48, 1<<30) },
	} {
		data, root := describedFacade()
		spoil(data, root)
		containertest.Frugal(t, func() {
			if _, err := packfile.Read(data); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
	circle := facadeClasses(8)
	circle[0].parent = 1
	if _, err := packfile.Read(withTypes(facade(8), circle)); err == nil || !strings.Contains(err.Error(), "or is its own") {
		t.Errorf("got %v for classes that descend from each other", err)
	}
}

func TestASignatureIsNeverGuessed(t *testing.T) {
	f := read(t, facade(8))
	if f.Graph.Class("hkpCapsuleShape") != nil || f.Graph.Class("hkpConvexVerticesShape") == nil {
		t.Fatal("only classes with a known signature may be added")
	}
	f.Graph.Root.Links[0].To = f.Graph.New(f.Graph.Class("hkpConvexVerticesShape")).Item
	if got := read(t, written(t, f)).Signature("hkpConvexVerticesShape"); got != 0xFFAFC3AA {
		t.Errorf("got the signature %#x", got)
	}
	f.Graph.Root.Links[0].To = fixture.New(fixture.WatchDogs).Object("hkpCapsuleShape", nil).Item
	if _, err := f.Bytes(); err == nil || !strings.Contains(err.Error(), "signature of class hkpCapsuleShape") {
		t.Errorf("got %v", err)
	}
}
