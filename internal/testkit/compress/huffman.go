package compress

import (
	"cmp"
	"slices"
)

// bitWriter writes little-endian words of 16 bits, highest bit first.
type bitWriter struct {
	data  []byte
	word  uint16
	count int
}

func (w *bitWriter) write(value, bits int) {
	for bit := bits - 1; bit >= 0; bit-- {
		w.word = w.word<<1 | uint16(value>>bit&1)
		w.count++
		if w.count == 16 {
			w.data = append(w.data, byte(w.word), byte(w.word>>8))
			w.count = 0
		}
	}
}

// huffman is a canonical code.
type huffman struct{ lengths, codewords []int }

func (h huffman) write(w *bitWriter, symbol int) { w.write(h.codewords[symbol], h.lengths[symbol]) }

// newHuffman returns a complete code for symbols that occur so often, or an empty one when none does.
func newHuffman(counts []int, maxBits int) huffman {
	counts = slices.Clone(counts)
	lengths := depths(counts)
	for slices.Max(lengths) > maxBits {
		for i := range counts {
			counts[i] = (counts[i] + 1) / 2
		}
		lengths = depths(counts)
	}
	code := huffman{lengths: lengths, codewords: make([]int, len(counts))}
	next := 0
	for length := 1; length <= maxBits; length++ {
		for symbol := range lengths {
			if lengths[symbol] == length {
				code.codewords[symbol] = next
				next++
			}
		}
		next *= 2
	}
	return code
}

func depths(counts []int) []int {
	type tree struct {
		weight  int
		symbols []int
	}
	var trees []tree
	for symbol, count := range counts {
		if count > 0 {
			trees = append(trees, tree{weight: count, symbols: []int{symbol}})
		}
	}
	if len(trees) == 1 {
		// One codeword doesn't make a complete code.
		trees = append(trees, tree{symbols: []int{(trees[0].symbols[0] + 1) % len(counts)}})
	}
	lengths := make([]int, len(counts))
	for len(trees) > 1 {
		slices.SortStableFunc(trees, func(a, b tree) int { return cmp.Compare(a.weight, b.weight) })
		joined := tree{weight: trees[0].weight + trees[1].weight, symbols: slices.Concat(trees[0].symbols, trees[1].symbols)}
		for _, symbol := range joined.symbols {
			lengths[symbol]++
		}
		trees = append(trees[2:], joined)
	}
	return lengths
}

// writeLengths stores a run of code lengths as differences from the previous block's, with every kind of repeat.
func writeLengths(w *bitWriter, lengths, previous []int) {
	type step struct{ symbol, extra, extraBits int }
	var steps []step
	for at := 0; at < len(lengths); {
		run := 1
		for at+run < len(lengths) && lengths[at+run] == lengths[at] {
			run++
		}
		difference := step{symbol: (previous[at] - lengths[at] + 17) % 17}
		switch {
		case lengths[at] == 0 && run >= 20:
			run = min(run, 51)
			steps = append(steps, step{symbol: 18, extra: run - 20, extraBits: 5})
		case lengths[at] == 0 && run >= 4:
			steps = append(steps, step{symbol: 17, extra: run - 4, extraBits: 4})
		case run >= 4:
			run = min(run, 5)
			steps = append(steps, step{symbol: 19, extra: run - 4, extraBits: 1}, difference)
		default:
			run = 1
			steps = append(steps, difference)
		}
		at += run
	}
	counts := make([]int, 20)
	for _, s := range steps {
		counts[s.symbol]++
	}
	pretree := newHuffman(counts, 15)
	for _, length := range pretree.lengths {
		w.write(length, 4)
	}
	for _, s := range steps {
		pretree.write(w, s.symbol)
		w.write(s.extra, s.extraBits)
	}
	copy(previous, lengths)
}
