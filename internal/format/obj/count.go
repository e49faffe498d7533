package obj

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math/bits"

	"github.com/hkxkit/hkxkit/internal/base/limit"
)

// refuseEarly skims a large file for faces and vertices, so that one past the limit is refused before any is kept.
// It may count too few, as in UTF-16; the parser then finds out.
func refuseEarly(file io.ReadSeeker) error {
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil //nolint:nilerr // a pipe can only be read once
	}
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	// A triangle takes at least a digit and a space.
	if end-start > 2*limit.Triangles {
		if _, err := file.Seek(start, io.SeekStart); err != nil {
			return err
		}
		if tooMany(io.LimitReader(file, limit.ModelBytes)) {
			return errTooMany
		}
	}
	_, err = file.Seek(start, io.SeekStart)
	return err
}

func tooMany(r io.Reader) bool {
	blocks := bufio.NewScanner(r)
	blocks.Buffer(make([]byte, 256<<10), maxLineBytes)
	blocks.Split(splitWholeLines)
	triangles, vertices := 0, 0
	for triangles <= limit.Triangles && vertices <= maxVertices {
		if !blocks.Scan() {
			return false
		}
		for text := blocks.Bytes(); len(text) > 0; {
			end := bytes.IndexByte(text, '\n')
			switch line := text[:end]; {
			case end < 2 || line[1] != ' ':
			case line[0] == 'v':
				vertices++
			case line[0] == 'f':
				triangles += max(countCorners(line)-2, 0)
			}
			text = text[end+1:]
		}
	}
	return true
}

// splitWholeLines returns as many finished lines as there are.
func splitWholeLines(data []byte, _ bool) (advance int, lines []byte, err error) {
	if n := bytes.LastIndexByte(data, '\n') + 1; n > 0 {
		return n, data[:n], nil
	}
	return 0, nil, nil
}

// countCorners counts the numbers that follow a space, up to anything unusual.
func countCorners(face []byte) (n int) {
	// Eight bytes at a time, since the limit is hundreds of megabytes of these lines.
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	between := func(word, low, high uint64) uint64 {
		return (word + (0x80-low)*ones) &^ (word + (0x7F-high)*ones) & tops
	}
	i := 2
	for ; i+8 <= len(face); i += 8 {
		word, before := binary.LittleEndian.Uint64(face[i:]), binary.LittleEndian.Uint64(face[i-1:])
		digits := between(word, '-', '9')
		if word&tops != 0 || digits|between(word, ' ', ' ') != tops {
			break
		}
		n += bits.OnesCount64(digits & between(before, ' ', ' '))
	}
	for ; i < len(face); i++ {
		if c := face[i]; c-'-' <= '9'-'-' {
			if face[i-1] == ' ' {
				n++
			}
		} else if c != ' ' {
			break
		}
	}
	return n
}
