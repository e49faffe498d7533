package bridge

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"

	"github.com/hkxkit/hkxkit/internal/base/limit"
)

// message is what goes either way: a count of parts, and each part as its length and its bytes. Both numbers are 32 bits,
// little-endian. The first part is JSON; the others are blobs, so that geometry is never turned into text.
type message struct {
	header json.RawMessage
	blobs  [][]byte
}

func readMessage(in io.Reader) (message, error) {
	var count uint32
	if err := binary.Read(in, binary.LittleEndian, &count); err != nil {
		return message{}, err
	}
	var parts [][]byte
	for range count {
		part, err := readPart(in)
		if err != nil {
			return message{}, fmt.Errorf("a message is cut short: %w", err)
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 {
		return message{}, fmt.Errorf("a message has no header")
	}
	return message{header: parts[0], blobs: parts[1:]}, nil
}

func readPart(in io.Reader) ([]byte, error) {
	var length uint32
	if err := binary.Read(in, binary.LittleEndian, &length); err != nil {
		return nil, io.ErrUnexpectedEOF
	}
	if length > limit.ModelBytes {
		return nil, fmt.Errorf("a part has %d bytes", length)
	}
	part := make([]byte, length)
	if _, err := io.ReadFull(in, part); err != nil {
		return nil, io.ErrUnexpectedEOF
	}
	return part, nil
}

// write leaves errors to the buffer, which keeps the first for Flush.
func (m message) write(out *bufio.Writer) error {
	_ = binary.Write(out, binary.LittleEndian, uint32(1+len(m.blobs)))
	for _, part := range append([][]byte{m.header}, m.blobs...) {
		_ = binary.Write(out, binary.LittleEndian, uint32(len(part)))
		_, _ = out.Write(part)
	}
	return out.Flush()
}
