package bvh

import "slices"

// ranked is a key in the high half, and an index in the low half.
type ranked uint64

const indexBits = 32

func (r ranked) key() uint32  { return uint32(r >> indexBits) }
func (r ranked) index() int32 { return int32(uint32(r)) }

// ascending returns the indices below count in the order of their keys, and of index where those are equal.
// On large inputs its radix sort is several times faster than slices.Sort, as BenchmarkSort shows.
func ascending(count int, keyOf func(i int) uint32) []ranked {
	const digitBits = 11
	const digits = 1 << digitBits
	entries := make([]ranked, count)
	for i := range entries {
		entries[i] = ranked(keyOf(i))<<indexBits | ranked(i)
	}
	if count < digits/4 {
		slices.Sort(entries)
		return entries
	}
	spare := make([]ranked, count)
	for shift := indexBits; shift < 64; shift += digitBits {
		var next [digits]int32
		for _, entry := range entries {
			next[entry>>shift%digits]++
		}
		var start int32
		for digit, members := range next {
			next[digit] = start
			start += members
		}
		for _, entry := range entries {
			digit := entry >> shift % digits
			spare[next[digit]] = entry
			next[digit]++
		}
		entries, spare = spare, entries
	}
	return entries
}
