package obj

import (
	"bufio"
	"bytes"
	"io"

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
	triangles := 0
	vertices := 0
	for blocks.Scan() {
		for line := range bytes.Lines(blocks.Bytes()) {
			switch {
			case bytes.HasPrefix(line, []byte("v ")):
				vertices++
			case bytes.HasPrefix(line, []byte("f ")):
				triangles += max(countCorners(line)-2, 0)
			}
		}
		if triangles > limit.Triangles || vertices > maxVertices {
			return true
		}
	}
	return false
}

// splitWholeLines returns as many finished lines as there are.
func splitWholeLines(data []byte, _ bool) (advance int, lines []byte, err error) {
	end := bytes.LastIndexByte(data, '\n') + 1
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// countCorners counts the numbers that follow a space in an f line, up to anything unusual.
func countCorners(face []byte) int {
	count := 0
	for i := len("f "); i < len(face); i++ {
		inNumber := face[i] >= '-' && face[i] <= '9' // the digits, and - . /
		if !inNumber && face[i] != ' ' {
			break
		}
		if inNumber && face[i-1] == ' ' {
			count++
		}
	}
	return count
}
