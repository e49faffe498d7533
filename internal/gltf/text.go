package gltf

import (
	"math"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// text is JSON in the making. Folders hold thousands of small files, for which encoding/json is several times slower.
type text []byte

func (t *text) raw(s string) *text {
	*t = append(*t, s...)
	return t
}

func (t *text) integer(n int) *text {
	if uint(n) < 10 {
		*t = append(*t, '0'+byte(n))
		return t
	}
	*t = strconv.AppendInt(*t, int64(n), 10)
	return t
}

// precision is a number of significant digits.
type precision int

const (
	exact  precision = 17 // gives a float64 back
	single precision = 9  // gives a float32 back
	brief  precision = 7  // for colours, bones and joints, which place no shape
)

func (t *text) number(digits precision, x float64) *text {
	switch {
	case x == 0 || digits != exact && float32(x) == 0:
		return t.raw("0") // never -0
	case digits == exact:
		*t = strconv.AppendFloat(*t, x, 'g', -1, 64)
		return t
	}
	// An integer and a power of ten are several times quicker to write than the shortest form.
	const log2 = math.Ln2 / math.Ln10
	binaryExponent := int(math.Float64bits(x)>>52&0x7FF) - 1023
	exponent := int(math.Floor(float64(binaryExponent)*log2)) + 1 - int(digits)
	n := int64(math.RoundToEven(x * math.Pow10(-exponent)))
	for ; n%10 == 0 && exponent < 0; exponent++ {
		n /= 10
	}
	if *t = strconv.AppendInt(*t, n, 10); exponent < 0 {
		return t.raw("e-").integer(-exponent)
	} else if exponent > 0 {
		return t.raw("e").integer(exponent)
	}
	return t
}

func (t *text) numbers(digits precision, values ...float64) *text {
	t.raw("[")
	for _, x := range values {
		t.comma().number(digits, x)
	}
	return t.raw("]")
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
		s = escaper.Replace(scene.Printable(s))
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
