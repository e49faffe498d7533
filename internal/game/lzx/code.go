package lzx

import "errors"

const (
	maxCodeBits = 16
	tableBits   = 10
	lengthBits  = 4 // of a table's entry, below the symbol
	noSymbol    = -1
)

var errBadCode = errors.New("an LZX block has a code that can't be")

// code is a canonical Huffman code. Short codewords are looked up, and the rare long ones are counted off.
type code struct {
	table   [1 << tableBits]uint16 // 0 where the codeword is longer
	counts  [maxCodeBits + 1]int   // by length
	symbols [literals + 8*maxSlots]uint16
}

// build makes the code for symbols of these lengths. Codewords may be left unused, and are then an error to meet.
func (c *code) build(lengths []uint8) error {
	clear(c.counts[:])
	for _, length := range lengths {
		c.counts[length]++
	}
	var place [maxCodeBits + 2]int
	used := 0
	for length := 1; length <= maxCodeBits; length++ {
		place[length+1] = place[length] + c.counts[length]
		used += c.counts[length] << (maxCodeBits - length)
	}
	if used > 1<<maxCodeBits {
		return errBadCode
	}
	for symbol, length := range lengths {
		if length > 0 {
			c.symbols[place[length]] = uint16(symbol)
			place[length]++
		}
	}
	free := c.table[:]
	for _, symbol := range c.symbols[:place[tableBits]] {
		length := lengths[symbol]
		share := free[:1<<(tableBits-length)]
		for i := range share {
			share[i] = symbol<<lengthBits | uint16(length)
		}
		free = free[len(share):]
	}
	clear(free)
	return nil
}

// read builds a small code whose lengths are stored plainly.
func (c *code) read(r *bitReader, symbols int, bitsEach uint) error {
	lengths := make([]uint8, symbols)
	for i := range lengths {
		lengths[i] = uint8(r.read(bitsEach))
	}
	return c.build(lengths)
}

// next takes a symbol from bits that are ready, or returns noSymbol.
func (c *code) next(r *bitReader) int {
	entry := c.table[r.buffer>>(64-tableBits)]
	if entry == 0 {
		return c.nextLong(r)
	}
	r.take(uint(entry % (1 << lengthBits)))
	return int(entry >> lengthBits)
}

func (c *code) nextLong(r *bitReader) int {
	firstCodeword := 0
	firstSymbol := 0
	for length := 1; length <= maxCodeBits; length++ {
		rank := int(r.buffer>>(64-length)) - firstCodeword
		if rank < c.counts[length] {
			r.take(uint(length))
			return int(c.symbols[firstSymbol+rank])
		}
		firstSymbol += c.counts[length]
		firstCodeword = (firstCodeword + c.counts[length]) << 1
	}
	return noSymbol
}

// The symbols of the code in which lengths are stored. Those below are differences from the previous block's lengths.
const (
	fewZeros       = 17
	manyZeros      = 18
	repeated       = 19
	pretreeSymbols = 20
)

// readLengths updates a run of code lengths.
func readLengths(r *bitReader, lengths []uint8) error {
	var pretree code
	if err := pretree.read(r, pretreeSymbols, 4); err != nil {
		return err
	}
	for len(lengths) > 0 {
		r.fill()
		symbol := pretree.next(r)
		count := 1
		difference := symbol
		switch symbol {
		case fewZeros:
			count = 4 + r.read(4)
			difference = int(lengths[0])
		case manyZeros:
			count = 20 + r.read(5)
			difference = int(lengths[0])
		case repeated:
			count = 4 + r.read(1)
			r.fill()
			difference = pretree.next(r)
		}
		if difference == noSymbol || difference > maxCodeBits || count > len(lengths) {
			return errBadCode
		}
		const modulus = maxCodeBits + 1
		length := uint8((int(lengths[0]) + modulus - difference) % modulus)
		for i := range count {
			lengths[i] = length
		}
		lengths = lengths[count:]
	}
	return nil
}
