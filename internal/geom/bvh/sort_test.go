package bvh

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomKeys(count int) []uint32 {
	random := rand.New(rand.NewPCG(1, 1))
	keys := make([]uint32, count)
	for i := range keys {
		keys[i] = random.Uint32() >> random.IntN(32)
	}
	return keys
}

func sortedByLibrary(keys []uint32) []ranked {
	entries := make([]ranked, len(keys))
	for i, key := range keys {
		entries[i] = ranked(key)<<32 | ranked(i)
	}
	slices.Sort(entries)
	return entries
}

func TestAscendingAgreesWithTheLibrary(t *testing.T) {
	keys := randomKeys(5000)
	got := ascending(len(keys), func(i int) uint32 { return keys[i] })
	if !slices.Equal(got, sortedByLibrary(keys)) {
		t.Error("the radix sort gives another order")
	}
}

func BenchmarkSort(b *testing.B) {
	keys := randomKeys(60_000)
	b.Run("radix", func(b *testing.B) {
		for b.Loop() {
			ascending(len(keys), func(i int) uint32 { return keys[i] })
		}
	})
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			sortedByLibrary(keys)
		}
	})
}
