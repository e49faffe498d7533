package compress

import (
	"encoding/binary"
	"slices"

	"github.com/hkxkit/hkxkit/internal/game/lzx"
	"github.com/hkxkit/hkxkit/internal/game/xmem"
)

// XMem returns data as Watch Dogs is said to store it: each frame is a stream of its own.
func XMem(data []byte) []byte {
	options := LZX{WindowBits: 15, BlockTypes: []int{Aligned}, BlockSize: lzx.FrameSize, TranslationSize: 12_000_000}
	return options.XMem(data, lzx.FrameSize)
}

// XMem returns data in chunks of an unpacked size.
func (o LZX) XMem(data []byte, chunkSize int) []byte {
	be := binary.BigEndian
	var chunks []byte
	largest := 0
	for piece := range slices.Chunk(data, chunkSize) {
		var chunk []byte
		frames := o.Frames(piece)
		for i, frame := range frames {
			if i == len(frames)-1 {
				chunk = be.AppendUint16(append(chunk, 0xFF), uint16(frame.Size))
			}
			chunk = be.AppendUint16(chunk, uint16(len(frame.Bits)))
			chunk = append(chunk, frame.Bits...)
		}
		chunk = append(chunk, 0, 0, 0, 0, 0)
		largest = max(largest, len(chunk))
		chunks = append(be.AppendUint32(chunks, uint32(len(chunk))), chunk...)
	}
	header := append([]byte(xmem.Magic), 1, 3, 0, 0)
	header = be.AppendUint64(header, 0)
	header = be.AppendUint32(header, 1<<o.WindowBits)
	header = be.AppendUint32(header, uint32(chunkSize))
	header = be.AppendUint64(header, uint64(len(data)))
	header = be.AppendUint64(header, uint64(len(chunks)))
	header = be.AppendUint32(header, uint32(chunkSize))
	header = be.AppendUint32(header, uint32(largest))
	return append(header, chunks...)
}
