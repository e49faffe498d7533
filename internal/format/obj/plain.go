package obj

import "math"

// Nearly every number in a model is a few digits after one space. Reading those in one pass takes a third off BenchmarkRead.
// Anything else is left to the general code.

// mostPlainDigits always fit a float64 exactly, as does their power of ten. One division then rounds as strconv does.
const mostPlainDigits = 15

// leadingDigits appends the digits that text starts with to a number, which overflows if they are too many.
func leadingDigits(number uint64, text []byte) (longer uint64, count int) {
	for _, c := range text {
		if c < '0' || c > '9' {
			break
		}
		number = 10*number + uint64(c-'0')
		count++
	}
	return number, count
}

func endsField(rest []byte) bool { return len(rest) == 0 || rest[0] == ' ' }

// cutPlainDecimal reads a space and a number such as -12.5, which must have its point.
func cutPlainDecimal(text []byte) (x float64, rest []byte, ok bool) {
	if len(text) < len(" 1.") || text[0] != ' ' {
		return 0, nil, false
	}
	rest = text[1:]
	sign := 1.0
	if rest[0] == '-' {
		sign = -1
		rest = rest[1:]
	}
	digits, whole := leadingDigits(0, rest)
	if whole == 0 || whole == len(rest) || rest[whole] != '.' {
		return 0, nil, false
	}
	rest = rest[whole+1:]
	digits, decimals := leadingDigits(digits, rest)
	rest = rest[decimals:]
	if whole+decimals > mostPlainDigits || !endsField(rest) {
		return 0, nil, false
	}
	return sign * float64(digits) / math.Pow10(decimals), rest, true
}

// cutPlainCorner reads a space and a corner such as 7 or 7/2/3, and returns the vertex's index from 0.
func cutPlainCorner(text []byte) (index uint32, rest []byte, ok bool) {
	if len(text) == 0 || text[0] != ' ' {
		return 0, nil, false
	}
	number, count := leadingDigits(0, text[1:])
	rest = text[1+count:]
	for len(rest) > 0 && rest[0] >= '/' && rest[0] <= '9' { // the slash comes just before the digits
		rest = rest[1:]
	}
	if count > mostPlainDigits || number == 0 || number > math.MaxInt32 || !endsField(rest) {
		return 0, nil, false
	}
	return uint32(number - 1), rest, true
}
