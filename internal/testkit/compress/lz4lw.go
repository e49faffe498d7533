package compress

import "encoding/binary"

// LZ4LW returns a stream whose last literals are its tail, as the games' are said to be.
func LZ4LW(data []byte) []byte {
	const (
		longOffset = 0xE000
		unit       = 8192
	)
	matches := newMatcher(data, longOffset+255*unit)
	var sequences []byte
	done := 0
	for at := 0; at < len(data); {
		offset, length := matches.find(at, len(data))
		if length == 0 {
			at++
			continue
		}
		literals := data[done:at]
		sequences = append(sequences, byte(min(len(literals), 15)<<4|min(length-4, 15)))
		sequences = appendLongLength(sequences, len(literals))
		sequences = append(sequences, literals...)
		if offset < longOffset {
			sequences = binary.LittleEndian.AppendUint16(sequences, uint16(offset))
		} else {
			sequences = binary.LittleEndian.AppendUint16(sequences, uint16(longOffset+offset%unit))
			sequences = append(sequences, byte((offset-longOffset)/unit))
		}
		sequences = appendLongLength(sequences, length-4)
		at += length
		done = at
	}
	packed := binary.AppendUvarint(nil, uint64(len(data)-done))
	packed = append(packed, sequences...)
	return append(packed, data[done:]...)
}

func appendLongLength(packed []byte, length int) []byte {
	for rest := length - 15; rest >= 0; rest -= 255 {
		packed = append(packed, byte(min(rest, 255)))
	}
	return packed
}
