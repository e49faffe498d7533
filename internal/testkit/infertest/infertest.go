// Package infertest makes, for tests, files whose compendium is missing.
package infertest

import (
	"encoding/binary"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

const (
	entrySize  = 12
	numberBits = 0xFFFFFF
)

// Strip returns a copy of a file that names a compendium that doesn't exist, and has its type numbers shuffled by the seed.
// The file must hold a tagfile, with or without types of its own. It keeps its wrapper, and items keep their numbers.
func Strip(tb testing.TB, data []byte, seed uint64) []byte {
	tb.Helper()
	kind, start := wrapper.Locate(data)
	if kind != wrapper.Tagfile {
		tb.Fatal("only a tagfile has types to strip")
	}
	f, err := tagfile.Parse(slices.Clone(data[start:]))
	if err != nil {
		tb.Fatal(err)
	}
	random := rand.New(rand.NewPCG(seed, 1))
	numbers := shuffled(f, random)
	index := f.Chunks.Child("INDX")
	for row := range slices.Chunk(index.Child("ITEM").Data, entrySize) {
		word := binary.LittleEndian.Uint32(row)
		binary.LittleEndian.PutUint32(row, word&^numberBits|uint32(numbers[word&numberBits]))
	}
	if patches := index.Child("PTCH"); patches != nil {
		patches.Data = patchTable(f.Patches, numbers)
	}
	*f.Chunks.Child("TYPE", "TCRF") = tagfile.Refer(tagfile.Signature(binary.LittleEndian.AppendUint64(nil, random.Uint64())))
	return wrapper.Around(data, start, f.Size).Wrap(f.Chunks.Append(nil))
}

// shuffled returns the new number of each type. The null type stays 0.
func shuffled(f *tagfile.File, random *rand.Rand) []int {
	highest := 0
	for _, e := range f.Entries {
		highest = max(highest, e.Type)
	}
	for _, p := range f.Patches {
		highest = max(highest, p.Type)
	}
	numbers := []int{0}
	for _, n := range random.Perm(2 * highest) {
		numbers = append(numbers, n+1)
	}
	return numbers
}

func patchTable(patches []tagfile.Patch, numbers []int) (table []byte) {
	offsets := map[int][]int{}
	for _, p := range patches {
		offsets[numbers[p.Type]] = append(offsets[numbers[p.Type]], p.Offset)
	}
	for _, slot := range slices.Sorted(maps.Keys(offsets)) {
		for _, word := range append([]int{slot, len(offsets[slot])}, offsets[slot]...) {
			table = binary.LittleEndian.AppendUint32(table, uint32(word))
		}
	}
	return table
}
