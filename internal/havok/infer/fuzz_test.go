package infer_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/infer"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

func seeds(tb testing.TB) (files [][]byte) {
	for _, b := range []*builder{newBuilder(wd2, ""), newBuilder(legion, ""), newBuilder(legion, otherLegion)} {
		data, _ := b.file(tb, b.everyShape(), b.ragdoll())
		files = append(files, data)
	}
	return files
}

// inferredTypesFit requires that whatever is inferred lets the file be linked and written. It reports whether anything was.
func inferredTypesFit(t *testing.T, f *tagfile.File) bool {
	result, err := infer.Types(f)
	if err != nil || !f.Entries[1].IsObject() {
		return false
	}
	if err := f.Link(result.Types); err != nil {
		t.Fatalf("the inferred types don't fit the file: %v", err)
	}
	if _, err := f.Bytes(); err != nil {
		t.Fatalf("the unedited file can't be written: %v", err)
	}
	return true
}

func FuzzTypes(f *testing.F) {
	for _, data := range seeds(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := tagfile.Parse(slices.Clone(data)); err == nil {
			inferredTypesFit(t, file)
		}
	})
}

// Random bytes seldom make one valid number into another, which is what leads a reading astray.
func TestMixedUpTables(t *testing.T) {
	const rounds = 600
	random := rand.New(rand.NewPCG(1, 2))
	for _, data := range seeds(t) {
		inferred := 0
		for range rounds {
			f := parse(t, slices.Clone(data))
			for range 1 + random.IntN(4) {
				mixUp(f, random)
			}
			if inferredTypesFit(t, f) {
				inferred++
			}
		}
		if inferred < rounds/2 {
			t.Errorf("only %d of %d files were inferred", inferred, rounds)
		}
	}
}

func mixUp(f *tagfile.File, random *rand.Rand) {
	entry := func() *tagfile.Entry { return &f.Entries[1+random.IntN(len(f.Entries)-1)] }
	patch := func() *tagfile.Patch { return &f.Patches[random.IntN(len(f.Patches))] }
	switch random.IntN(9) {
	case 0:
		entry().Type = entry().Type
	case 1:
		entry().Type = patch().Type
	case 2:
		patch().Type = entry().Type
	case 3:
		patch().Type = patch().Type
	case 4:
		entry().Offset = entry().Offset
	case 5:
		entry().Count = random.IntN(3)
	case 6:
		entry().Flags = entry().Flags
	case 7:
		patch().Offset = random.IntN(len(f.Data))
	default:
		f.Data[patch().Offset] = byte(random.IntN(len(f.Entries)))
	}
}
