package simplify

import "iter"

// buckets holds, for each key, the numbers of the items that have it, in order.
type buckets struct {
	starts []int32 // for each key and one more, where its items begin
	items  []int32
}

// bucketed sorts items by their keys, which lie below a count.
func bucketed(keys, items int, keyOf func(item int) int32) buckets {
	b := buckets{starts: make([]int32, keys+1), items: make([]int32, items)}
	for item := range items {
		b.starts[keyOf(item)]++
	}
	for key := range keys {
		b.starts[key+1] += b.starts[key]
	}
	// Each bucket is filled from its end.
	for item := items - 1; item >= 0; item-- {
		start := &b.starts[keyOf(item)]
		*start--
		b.items[*start] = int32(item)
	}
	return b
}

func (b *buckets) of(key int) []int32 {
	end := b.starts[key+1]
	return b.items[b.starts[key]:end:end]
}

func (b buckets) all() iter.Seq2[int, []int32] {
	return func(yield func(int, []int32) bool) {
		for key := range len(b.starts) - 1 {
			if !yield(key, b.of(key)) {
				return
			}
		}
	}
}
