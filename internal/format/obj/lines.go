package obj

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/format/model/plaintext"
)

// A face with a million corners fits.
const maxLineBytes = 32 << 20

// eachStatement calls do with every line that is not blank or a comment, joined with its continuations, and its number.
func eachStatement(r io.Reader, do func(line int, text []byte) error) error {
	limited := &io.LimitedReader{R: r, N: limit.ModelBytes + 1}
	lines := bufio.NewScanner(plaintext.NewReader(limited))
	lines.Buffer(make([]byte, 64<<10), maxLineBytes)
	lines.Split(splitLines)
	var joined []byte
	line := 0
	for lines.Scan() {
		line++
		first, text := line, trim(lines.Bytes())
		if len(text) == 0 || text[0] == '#' {
			continue
		}
		for joined = joined[:0]; bytes.HasSuffix(text, []byte{'\\'}) && len(joined) < maxLineBytes; line++ {
			joined = append(append(joined, text[:len(text)-1]...), ' ')
			lines.Scan() // at the end, the line is empty
			text = trim(lines.Bytes())
		}
		if len(joined) > 0 {
			joined = append(joined, text...)
			text = joined
		}
		if limited.N == 0 || lines.Err() != nil {
			break
		}
		if len(text) >= maxLineBytes {
			return tooLong(first)
		}
		if err := do(first, text); err != nil {
			return fmt.Errorf("line %d: %w", first, err)
		}
	}
	switch {
	case limited.N == 0:
		return fmt.Errorf("the model is larger than %d MB; export only the collision", limit.ModelBytes>>20)
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return tooLong(line + 1)
	}
	return lines.Err()
}

func tooLong(line int) error {
	return fmt.Errorf("line %d is longer than %d MB; export the model again with its faces triangulated", line, maxLineBytes>>20)
}

// splitLines ends a line at LF, CRLF or a lone CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, c := range data {
		switch {
		case c > '\r':
		case c == '\r' && i+1 == len(data) && !atEOF:
			return 0, nil, nil
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		case c == '\r' || c == '\n':
			return i + 1, data[:i], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// blank includes what joining files leaves behind: a byte order mark, and the end mark that Windows' copy adds.
func blank(r rune) bool {
	return r == ' ' || (r < ' ' || r >= utf8.RuneSelf) && (unicode.IsSpace(r) || r == '\uFEFF' || r == '\x1A')
}

func trim(text []byte) []byte { return bytes.TrimFunc(text, blank) }

// cut returns the first field of text, or none when only a comment is left.
func cut(text []byte) (field, rest []byte) {
	text = bytes.TrimLeftFunc(text, blank)
	for i, c := range text {
		if c == '#' && (i == 0 || text[i-1] != '.') { // 1.#INF is how Windows prints infinity
			return text[:i], nil
		}
		if c <= ' ' || c >= utf8.RuneSelf {
			if r, _ := utf8.DecodeRune(text[i:]); blank(r) {
				return text[:i], text[i:]
			}
		}
	}
	return text, nil
}

// plainNames returns the rest of a line as plain names, without a comment. "#25" is no comment, since 3ds Max numbers things so.
func plainNames(text []byte) []string {
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // every byte has a meaning
	}
	var names []string
	for word := range bytes.FieldsFuncSeq(text, blank) {
		if word[0] == '#' && (len(word) == 1 || !unicode.IsDigit(rune(word[1]))) {
			break
		}
		names = append(names, words.Printable(string(word)))
	}
	return names
}

// quote shows a field in a message.
func quote(field []byte) string { return fmt.Sprintf("%.40q", field) }
