package gltf

import (
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
)

// text is JSON in the making. Folders hold thousands of small files, for which encoding/json is several times slower.
type text []byte

func (t *text) raw(s string) *text {
	*t = append(*t, s...)
	return t
}

func (t *text) integer(n int) *text {
	*t = appendInteger(*t, n)
	return t
}

func (t *text) number(digits precision, x float64) *text {
	*t = appendNumber(*t, digits, x)
	return t
}

// numbers writes an array of one or more.
func (t *text) numbers(digits precision, values ...float64) *text {
	out := append(*t, '[')
	for _, x := range values {
		out = append(appendNumber(out, digits, x), ',')
	}
	out[len(out)-1], *t = ']', out
	return t
}

func (t *text) integers(values []int) *text {
	t.raw("[")
	for _, n := range values {
		t.comma().integer(n)
	}
	return t.raw("]")
}

func (t *text) quoted(s string) *text {
	if !isPlain(s) {
		s = escaper.Replace(words.Printable(s))
	}
	*t = append(append(append(*t, '"'), s...), '"')
	return t
}

var escaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	return true
}

// comma separates an array's next element from the one before it, if any.
func (t *text) comma() *text {
	if n := len(*t); n > 0 && (*t)[n-1] != '[' {
		t.raw(",")
	}
	return t
}

// list is one of the document's top-level arrays of objects.
type list struct {
	text
	count int
}

// add opens an element, which the caller fills and closes, and returns its index.
func (l *list) add() int {
	l.comma().raw("{")
	l.count++
	return l.count - 1
}

func (l *list) reset() { l.text, l.count = l.text[:0], 0 }

// member writes l under a key. glTF forbids empty arrays.
func (t *text) member(key string, l *list) {
	if l.count > 0 {
		t.raw(`,"`).raw(key).raw(`":[`)
		*t = append(*t, l.text...)
		t.raw("]")
	}
}
