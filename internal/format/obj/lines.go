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
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

// A face with a million corners fits.
const maxLineBytes = 32 << 20

// eachStatement calls do with every line that is not blank, joined with its continuations, and its number.
func eachStatement(r io.Reader, do func(line int, text []byte) error) error {
	limited := &io.LimitedReader{R: r, N: limit.ModelBytes + 1}
	lines := bufio.NewScanner(transform.NewReader(limited, textunicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), maxLineBytes)
	lines.Split(new(lineSplitter).split)
	line := 0
	for lines.Scan() {
		line++
		first := line
		text, continuations := withContinuations(lines)
		line += continuations
		if limited.N == 0 || lines.Err() != nil {
			break
		}
		if len(text) >= maxLineBytes {
			return tooLong(first)
		}
		if len(text) == 0 {
			continue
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

// withContinuations returns the scanner's line, joined with those that a backslash at the end draws in, and their count.
// A comment goes on to no other line, since it may end in a Windows folder.
func withContinuations(lines *bufio.Scanner) (text []byte, count int) {
	text = trim(lines.Bytes())
	if bytes.HasPrefix(text, []byte("#")) {
		return text, 0
	}
	var joined []byte
	for bytes.HasSuffix(text, []byte(`\`)) && len(joined) < maxLineBytes {
		joined = append(joined, text[:len(text)-1]...)
		joined = append(joined, ' ')
		lines.Scan() // at the end, the line is empty
		text = trim(lines.Bytes())
		count++
	}
	if count == 0 {
		return text, 0
	}
	return append(joined, text...), count
}

func tooLong(line int) error {
	return fmt.Errorf("line %d is longer than %d MB; export the model again with its faces triangulated", line, maxLineBytes>>20)
}

// lineSplitter ends a line at LF, CRLF or a lone CR.
type lineSplitter struct {
	searched int // of an unfinished line, so that a long one, which comes in many reads, is searched once
}

func (s *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := s.searched
	for _, c := range data[end:] {
		if c <= '\r' && (c == '\r' || c == '\n') { // most bytes need only the first test
			break
		}
		end++
	}
	rest := data[end:]
	mayGoOn := len(rest) == 0 || string(rest) == "\r"
	if len(data) == 0 || mayGoOn && !atEOF {
		s.searched = end
		return 0, nil, nil
	}
	s.searched = 0
	if bytes.HasPrefix(rest, []byte("\r\n")) {
		return end + 2, data[:end], nil
	}
	return min(end+1, len(data)), data[:end], nil
}

// blank includes what joining files leaves behind: a byte order mark, and the end mark that Windows' copy adds.
func blank(r rune) bool {
	return unicode.IsSpace(r) || r == '\uFEFF' || r == '\x1A'
}

// isPlain reports whether a byte is a whole character that is not blank. Nearly all are, and need no decoding.
func isPlain(c byte) bool { return c > ' ' && c < utf8.RuneSelf }

func trim(text []byte) []byte {
	if len(text) > 0 && isPlain(text[0]) && isPlain(text[len(text)-1]) {
		return text
	}
	return bytes.TrimFunc(text, blank)
}

func trimLeft(text []byte) []byte {
	for len(text) > 0 && text[0] == ' ' {
		text = text[1:]
	}
	if len(text) == 0 || isPlain(text[0]) {
		return text
	}
	return bytes.TrimLeftFunc(text, blank)
}

// cut returns the first field of text, or none when only a comment is left.
func cut(text []byte) (field, rest []byte) {
	text = trimLeft(text)
	for i, c := range text {
		if isPlain(c) && c != '#' {
			continue
		}
		if c == ' ' {
			return text[:i], text[i:]
		}
		if c == '#' && (i == 0 || text[i-1] != '.') { // 1.#INF is how Windows prints infinity
			return text[:i], nil
		}
		r, _ := utf8.DecodeRune(text[i:])
		if blank(r) {
			return text[:i], text[i:]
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
