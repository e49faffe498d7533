package gltf

import (
	"encoding/binary"
	"math"
	"math/bits"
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
	if uint(n) >= 1e8 {
		*t = strconv.AppendInt(*t, int64(n), 10)
		return t
	}
	digits := eightDigits(uint64(n))
	zeros := min(bits.TrailingZeros64(digits)/8, 7)
	*t = binary.LittleEndian.AppendUint64(*t, (digits|0x3030303030303030)>>(8*zeros))
	*t = (*t)[:len(*t)-zeros]
	return t
}

// eightDigits returns a byte for each decimal digit of n, the first in the lowest. It halves all groups of digits at once,
// dividing by multiplying, and so has none of the branches that make strconv slow on numbers of mixed lengths.
func eightDigits(n uint64) uint64 {
	fours := n/10000 | n%10000<<32
	hundreds := fours * 10486 >> 20 & 0x0000007F0000007F
	twos := hundreds | (fours-100*hundreds)<<16
	tens := twos * 103 >> 10 & 0x000F000F000F000F
	return tens | (twos-10*tens)<<8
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
	n := int(math.RoundToEven(math.Abs(x) * math.Pow10(-exponent)))
	if x < 0 {
		t.raw("-")
	}
	for ; n%10 == 0 && exponent < 0; exponent++ {
		n /= 10
	}
	if t.integer(n); exponent < 0 {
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
