// Package lzx decodes the LZX of Microsoft's cabinets, which Watch Dogs uses inside XMem's framing.
package lzx

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// FrameSize is the most that one frame gives.
const FrameSize = 32768

// MaxMatch is the length of the longest match.
const MaxMatch = 257

// The types of block.
const (
	verbatimBlock = 1
	alignedBlock  = 2
	rawBlock      = 3
)

const (
	literals      = 256
	lengthSymbols = 249
	maxSlots      = 50
	minWindowBits = 15
)

// slotsOfWindow has the number of offset slots for windows of 2^15 to 2^21 bytes.
var slotsOfWindow = [...]int{30, 32, 34, 36, 38, 42, maxSlots}

var errCutShort = errors.New("an LZX frame ends too soon")

// Frame is a piece of a stream.
type Frame struct {
	Bits []byte
	Size int // unpacked
}

// decoder is the state that a stream keeps from frame to frame.
type decoder struct {
	bits bitReader
	out  []byte
	done int // bytes of out

	blockType int
	blockLeft int
	padded    bool // a raw block's pad byte is still to be skipped
	recent    [3]int

	mainLengths   []uint8
	lengthLengths [lengthSymbols]uint8
	main          code
	length        code
	aligned       code
}

// Decode fills out from a stream's frames. If out is shorter than they are, it stops there, and out's last four
// bytes may be those of a call that is still translated.
func Decode(out []byte, frames []Frame, windowBits int) error {
	if windowBits < minWindowBits || windowBits >= minWindowBits+len(slotsOfWindow) {
		return fmt.Errorf("LZX has no window of 2^%d bytes", windowBits)
	}
	d := &decoder{out: out, recent: [3]int{1, 1, 1}}
	d.mainLengths = make([]uint8, literals+8*slotsOfWindow[windowBits-minWindowBits])
	var translationSize int32
	for i, frame := range frames {
		if d.done == len(out) {
			break
		}
		d.bits = bitReader{data: frame.Bits}
		if i == 0 && d.bits.read(1) == 1 {
			translationSize = int32(d.bits.read(32))
		}
		if err := d.readFrame(frame.Size); err != nil {
			return err
		}
	}
	if d.done < len(out) {
		return errors.New("the LZX stream has too few frames")
	}
	if translationSize != 0 {
		restoreCalls(out, frames, translationSize)
	}
	return nil
}

func (d *decoder) readFrame(size int) error {
	frameEnd := d.done + size
	for d.done < min(frameEnd, len(d.out)) {
		if d.blockLeft == 0 {
			if err := d.readBlockHeader(); err != nil {
				return err
			}
		}
		start := d.done
		end := min(start+d.blockLeft, frameEnd)
		read := d.readSymbols
		if d.blockType == rawBlock {
			read = d.readRaw
		}
		if err := read(end); err != nil {
			return err
		}
		if d.bits.overrun() {
			return errCutShort
		}
		d.blockLeft -= d.done - start
		if d.blockLeft == 0 {
			d.skipPad()
		}
	}
	return nil
}

// skipPad passes the byte after a raw block of odd length. When the block ends a frame, the byte may begin the next.
func (d *decoder) skipPad() {
	if d.padded {
		_, found := d.bits.bytes(1)
		d.padded = !found
	}
}

func (d *decoder) readBlockHeader() error {
	d.skipPad()
	d.blockType = d.bits.read(3)
	d.blockLeft = d.bits.read(24)
	switch d.blockType {
	case rawBlock:
		return d.readRawHeader()
	case alignedBlock:
		if err := d.aligned.read(&d.bits, 8, 3); err != nil {
			return err
		}
		return d.readCodes()
	case verbatimBlock:
		return d.readCodes()
	}
	return fmt.Errorf("LZX has no block of type %d", d.blockType)
}

func (d *decoder) readCodes() error {
	for _, run := range [][]uint8{d.mainLengths[:literals], d.mainLengths[literals:], d.lengthLengths[:]} {
		if err := readLengths(&d.bits, run); err != nil {
			return err
		}
	}
	if err := d.main.build(d.mainLengths); err != nil {
		return err
	}
	return d.length.build(d.lengthLengths[:])
}

func (d *decoder) readRawHeader() error {
	d.bits.align()
	offsets, found := d.bits.bytes(4 * len(d.recent))
	if !found {
		return errCutShort
	}
	for i := range d.recent {
		d.recent[i] = int(binary.LittleEndian.Uint32(offsets[4*i:]))
	}
	d.padded = d.blockLeft%2 == 1
	return nil
}

func (d *decoder) readRaw(end int) error {
	raw, found := d.bits.bytes(min(end, len(d.out)) - d.done)
	if !found {
		return errCutShort
	}
	d.done += copy(d.out[d.done:], raw)
	return nil
}
