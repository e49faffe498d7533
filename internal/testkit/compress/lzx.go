package compress

import (
	"encoding/binary"
	"slices"

	"github.com/hkxkit/hkxkit/internal/game/lzx"
)

// The types of an LZX block.
const (
	Verbatim = 1
	Aligned  = 2
	Raw      = 3
)

// LZX says how to make a stream.
type LZX struct {
	WindowBits      int
	BlockTypes      []int // taken in turn
	BlockSize       int
	TranslationSize int // 0 leaves calls alone
}

// Frames returns data as one stream.
func (o LZX) Frames(data []byte) []lzx.Frame {
	slots := map[int]int{15: 30, 16: 32, 17: 34, 18: 36, 19: 38, 20: 42, 21: 50}[o.WindowBits]
	e := &encoder{data: data, recent: [3]int{1, 1, 1}, mainLengths: make([]int, 256+8*slots), lengthLengths: make([]int, 249)}
	if o.TranslationSize == 0 {
		e.bits.write(0, 1)
	} else {
		e.bits.write(1<<32|o.TranslationSize, 33)
		e.data = translateCalls(data, o.TranslationSize)
	}
	e.matches = newMatcher(e.data, 1<<o.WindowBits-3)
	for block := 0; e.done < len(data); block++ {
		size := min(o.BlockSize, len(data)-e.done)
		blockType := o.BlockTypes[block%len(o.BlockTypes)]
		e.bits.write(blockType<<24|size, 27)
		if blockType == Raw {
			e.writeRaw(size)
		} else {
			e.writeCoded(e.parse(size), blockType == Aligned)
		}
	}
	return e.frames
}

type encoder struct {
	data    []byte
	done    int
	matches *matcher
	recent  [3]int
	bits    bitWriter
	frames  []lzx.Frame

	mainLengths, lengthLengths []int
}

// advance counts bytes as written, and closes the frame that they complete.
func (e *encoder) advance(size int) {
	e.done += size
	if e.done%lzx.FrameSize == 0 || e.done == len(e.data) {
		e.bits.write(0, (16-e.bits.count)%16)
		e.frames = append(e.frames, lzx.Frame{Bits: e.bits.data, Size: e.done - len(e.frames)*lzx.FrameSize})
		e.bits = bitWriter{}
	}
}

func (e *encoder) writeRaw(size int) {
	e.bits.write(0, 16-e.bits.count)
	for _, offset := range e.recent {
		e.bits.data = binary.LittleEndian.AppendUint32(e.bits.data, uint32(offset))
	}
	for i := range size {
		e.bits.data = append(e.bits.data, e.data[e.done])
		if i == size-1 && size%2 == 1 {
			e.bits.data = append(e.bits.data, 0)
		}
		e.advance(1)
	}
}

// token is a literal or a match.
type token struct {
	size, main       int
	extra, extraBits int // of the offset
}

// lengthSymbol returns what follows the main symbol of a long match, and is negative for anything else.
func (t token) lengthSymbol() int { return t.size - 9 }

func (e *encoder) parse(size int) []token {
	var tokens []token
	for at := e.done; at < e.done+size; {
		frameEnd := (at/lzx.FrameSize + 1) * lzx.FrameSize
		next := e.tokenAt(at, min(e.done+size, frameEnd, at+lzx.MaxMatch))
		tokens = append(tokens, next)
		at += next.size
	}
	return tokens
}

func (e *encoder) tokenAt(at, end int) token {
	offset, length := e.matches.find(at, end)
	match := func(slot, size int) token { return token{size: size, main: 256 + 8*slot + min(size-2, 7)} }
	for slot, recent := range e.recent {
		if size := e.matches.length(at, end, recent); size >= max(length, 2) {
			e.recent[0], e.recent[slot] = e.recent[slot], e.recent[0]
			return match(slot, size)
		}
	}
	if length == 0 {
		return token{size: 1, main: int(e.data[at])}
	}
	e.recent = [3]int{offset, e.recent[0], e.recent[1]}
	extra := offset + 2
	for slot := 0; ; slot++ {
		extraBits := min(max(slot/2-1, 0), 17)
		if extra < 1<<extraBits {
			found := match(slot, length)
			found.extra = extra
			found.extraBits = extraBits
			return found
		}
		extra -= 1 << extraBits
	}
}

func (e *encoder) writeCoded(tokens []token, aligned bool) {
	mainCounts := make([]int, len(e.mainLengths))
	lengthCounts := make([]int, len(e.lengthLengths))
	lowCounts := slices.Repeat([]int{1}, 8)
	for _, t := range tokens {
		mainCounts[t.main]++
		lowCounts[t.extra%8]++
		if t.lengthSymbol() >= 0 {
			lengthCounts[t.lengthSymbol()]++
		}
	}
	main := newHuffman(mainCounts, 16)
	length := newHuffman(lengthCounts, 16)
	low := newHuffman(lowCounts, 7)
	if aligned {
		for _, bits := range low.lengths {
			e.bits.write(bits, 3)
		}
	}
	writeLengths(&e.bits, main.lengths[:256], e.mainLengths[:256])
	writeLengths(&e.bits, main.lengths[256:], e.mainLengths[256:])
	writeLengths(&e.bits, length.lengths, e.lengthLengths)
	for _, t := range tokens {
		main.write(&e.bits, t.main)
		if t.lengthSymbol() >= 0 {
			length.write(&e.bits, t.lengthSymbol())
		}
		if aligned && t.extraBits >= 3 {
			e.bits.write(t.extra/8, t.extraBits-3)
			low.write(&e.bits, t.extra%8)
		} else {
			e.bits.write(t.extra, t.extraBits)
		}
		e.advance(t.size)
	}
}

func translateCalls(data []byte, size int) []byte {
	data = slices.Clone(data)
	for start := 0; start < len(data); start += lzx.FrameSize {
		for at := start; at < min(start+lzx.FrameSize, len(data))-10; at++ {
			if data[at] != 0xE8 {
				continue
			}
			target := int(int32(binary.LittleEndian.Uint32(data[at+1:])))
			switch {
			case target < -at || target >= size:
			case target < size-at:
				target += at
			default:
				target -= size
			}
			binary.LittleEndian.PutUint32(data[at+1:], uint32(target))
			at += 4
		}
	}
	return data
}
