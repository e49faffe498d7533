package lzx

import (
	"encoding/binary"
	"errors"
)

const (
	minMatch    = 2
	longMatch   = 7 // in a main symbol's low bits: a length symbol follows
	alignedBits = 3
)

// slot is a range of offsets.
type slot struct {
	base      int
	extraBits uint
}

var slots = func() (table [maxSlots]slot) {
	base := 0
	for i := range table {
		table[i] = slot{base: base, extraBits: uint(min(max(i/2-1, 0), 17))}
		base += 1 << table[i].extraBits
	}
	return table
}()

var errBadMatch = errors.New("an LZX match reaches outside the data")

// readSymbols decodes literals and matches up to end, where the block or the frame ends, or until the output is full.
func (d *decoder) readSymbols(end int) error {
	out := d.out[:min(end, len(d.out))]
	at := d.done
	for at < len(out) {
		d.bits.fill()
		symbol := d.main.next(&d.bits)
		if symbol == noSymbol {
			return errBadCode
		}
		if symbol < literals {
			out[at] = byte(symbol)
			at++
			continue
		}
		length := symbol % 8
		if length == longMatch {
			more := d.length.next(&d.bits)
			if more == noSymbol {
				return errBadCode
			}
			length += more
		}
		length += minMatch
		offset := d.readOffset((symbol - literals) / 8)
		if offset <= 0 || offset > at || at+length > end {
			return errBadMatch
		}
		// A match may overlap itself, and then each copy doubles what the next can take.
		from := at - offset
		matchEnd := min(at+length, len(out))
		for at < matchEnd {
			at += copy(out[at:matchEnd], out[from:at])
		}
	}
	d.done = at
	return nil
}

// readOffset returns a match's offset, or 0 for bits that give none.
func (d *decoder) readOffset(number int) int {
	if number < len(d.recent) {
		d.recent[0], d.recent[number] = d.recent[number], d.recent[0]
		return d.recent[0]
	}
	d.bits.fill()
	slot := slots[number]
	offset := slot.base - 2
	if d.blockType == alignedBlock && slot.extraBits >= alignedBits {
		offset += d.bits.take(slot.extraBits-alignedBits) << alignedBits
		low := d.aligned.next(&d.bits)
		if low == noSymbol {
			return 0
		}
		offset += low
	} else {
		offset += d.bits.take(slot.extraBits)
	}
	d.recent = [3]int{offset, d.recent[0], d.recent[1]}
	return offset
}

// restoreCalls makes the targets of x86 calls relative again. The encoder makes them absolute, in any kind of data.
func restoreCalls(out []byte, frames []Frame, translationSize int32) {
	const (
		call      = 0xE8
		callSize  = 5
		untouched = 10 // bytes at the end of a frame
	)
	start := 0
	for _, frame := range frames {
		end := min(start+frame.Size-untouched, len(out)-callSize+1)
		for at := start; at < end; at++ {
			if out[at] != call {
				continue
			}
			target := int32(binary.LittleEndian.Uint32(out[at+1:]))
			switch {
			case target >= translationSize || target < int32(-at):
			case target < 0:
				target += translationSize
			default:
				target -= int32(at)
			}
			binary.LittleEndian.PutUint32(out[at+1:], uint32(target))
			at += callSize - 1
		}
		start += frame.Size
	}
}
