// Package plaintext reads text in the encodings that Windows programs save.
package plaintext

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// NewReader turns UTF-16 and UTF-32 into UTF-8 and drops a byte order mark. Other bytes pass as they are.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(4)
	if err != nil {
		return io.MultiReader(bytes.NewReader(start), failed{err})
	}
	if wide := wideEncoding(start); wide != nil {
		return wide.NewDecoder().Reader(buffered)
	}
	if bytes.HasPrefix(start, utf8Mark) {
		_, _ = buffered.Discard(len(utf8Mark)) // Peek has read them
	}
	return buffered
}

// Bytes is NewReader for text in memory. The result may share data.
func Bytes(data []byte) []byte {
	if len(data) >= 4 {
		if wide := wideEncoding(data); wide != nil {
			data, _ = wide.NewDecoder().Bytes(data) // bad characters are replaced, not refused
		}
	}
	return bytes.TrimPrefix(data, utf8Mark)
}

var utf8Mark = []byte("\uFEFF")

// wideEncoding goes by the mark or, since models start with ASCII, by where the zeros are in four bytes.
func wideEncoding(b []byte) encoding.Encoding {
	switch {
	case string(b[:4]) == "\xFF\xFE\x00\x00", string(b[:4]) == "\x00\x00\xFE\xFF":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case string(b[:2]) == "\xFF\xFE", b[0] != 0 && b[1] == 0 && b[2] != 0 && b[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case string(b[:2]) == "\xFE\xFF", b[0] == 0 && b[1] != 0 && b[2] == 0 && b[3] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// failed repeats the error that Peek took from the reader.
type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }
