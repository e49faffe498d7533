package fields

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// parseUnsigned reads a decimal number, or a pattern of bits that starts with 0x or 0b.
func parseUnsigned(text string) (n uint64, pattern bool, err error) {
	digits := strings.ToLower(text)
	base := 10
	switch {
	case strings.HasPrefix(digits, "0x"):
		base = 16
		digits = digits[2:]
	case strings.HasPrefix(digits, "0b"):
		base = 2
		digits = digits[2:]
	}
	n, err = strconv.ParseUint(digits, base, 64)
	return n, base != 10, err
}

// parseFloat32 returns a number as a float32 would hold it.
func parseFloat32(text string) (float64, error) {
	as := rawTypes["f32"]
	bits, err := parseNumber(text, as)
	return floatOf(bits, as.Size), err
}

// parseNumber returns the bits that a number of some type is stored as.
func parseNumber(text string, t *object.Type) (uint64, error) {
	text = strings.ToLower(strings.Trim(text, "\" \t"))
	switch {
	case t.Kind == object.Float:
		return parseFloat(text, t.Size)
	case text == "true":
		return 1, nil
	case text == "false":
		return 0, nil
	}
	return parseInteger(text, t)
}

func parseInteger(text string, t *object.Type) (uint64, error) {
	digits, negative := strings.CutPrefix(text, "-")
	n, pattern, err := parseUnsigned(strings.TrimPrefix(digits, "+"))
	every := uint64(math.MaxUint64) >> (64 - 8*t.Size)
	var lowest uint64 // without its sign
	highest := every
	if t.Signed {
		highest = every / 2
		lowest = highest + 1
	}
	switch {
	case err == nil && negative && n <= lowest:
		return -n & every, nil
	case err == nil && !negative && (n <= highest || pattern && n <= every):
		return n, nil
	case t.Kind == object.Bool:
		return 0, fmt.Errorf("%q doesn't fit a flag; give true or false", text)
	case errors.Is(err, strconv.ErrSyntax):
		return 0, fmt.Errorf("%q is no whole number; give one from %d to %d, in decimal or as in 0x1F", text, -int64(lowest), highest)
	}
	return 0, fmt.Errorf("%s is out of range; give a whole number from %d to %d", text, -int64(lowest), highest)
}

func parseFloat(text string, size int) (uint64, error) {
	if digits, ok := strings.CutPrefix(text, carriedPrefix); ok {
		n, _, err := parseUnsigned(digits)
		if err != nil || n > carriedMask || size != 4 {
			return 0, fmt.Errorf("%s is out of range; a 32-bit float carries a whole number from 0 to %d", text, carriedMask)
		}
		return carrier | n, nil
	}
	if digits, ok := strings.CutPrefix(text, bitsPrefix); ok {
		return parseInteger(digits, &object.Type{Size: size})
	}
	if digits, ok := strings.CutPrefix(text, nanPrefix); ok {
		bits, err := parseInteger(digits, &object.Type{Size: size})
		if err == nil && !math.IsNaN(floatOf(bits, size)) {
			return 0, fmt.Errorf("%s are not the bits of a NaN; write %s%[1]s", digits, bitsPrefix)
		}
		return bits, err
	}
	return parseDecimal(text, size)
}

// parseDecimal reads a number, or an angle in degrees, which it turns into radians.
func parseDecimal(text string, size int) (uint64, error) {
	number, inDegrees := cutDegrees(text)
	x, err := strconv.ParseFloat(number, max(32, 8*size))
	switch {
	case errors.Is(err, strconv.ErrSyntax) && strings.HasPrefix(text, "0x"):
		return 0, fmt.Errorf("this is a float; give it in decimal, or its bits as %s%s", bitsPrefix, text)
	case errors.Is(err, strconv.ErrSyntax):
		return 0, fmt.Errorf("%q is no number; give one such as 0.5 or -2e3, with a point and not a comma", text)
	case inDegrees:
		x *= degree
	}
	bits := bitsOf(x, size)
	stored := floatOf(bits, size)
	mantissa, _, _ := strings.Cut(number, "e")
	overflows := math.IsInf(stored, 0) && !math.IsInf(x, 0)
	vanishes := stored == 0 && strings.ContainsAny(mantissa, "123456789")
	if err != nil || overflows || vanishes {
		return 0, fmt.Errorf("%s is out of range for a float of %d bits; give a number nearer to 1", text, 8*size)
	}
	return bits, nil
}

// bitsOf is the reverse of floatOf. Havok's half is the upper 16 bits of a float32.
func bitsOf(x float64, size int) uint64 {
	const halfway = 0x8000
	single := uint64(math.Float32bits(float32(x)))
	switch size {
	case 2:
		return (single + halfway) >> 16
	case 4:
		return single
	}
	return math.Float64bits(x)
}

// splitList reads numbers with commas or spaces between them, perhaps in brackets.
func splitList(text string) []string {
	return strings.FieldsFunc(strings.Trim(text, "[]() \t"), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// unquote reads a JSON string, and leaves other text as it is.
func unquote(text string) string {
	var unquoted string
	if strings.HasPrefix(text, `"`) && json.Unmarshal([]byte(text), &unquoted) == nil {
		return unquoted
	}
	return text
}

// parseText reads a string as it is typed, or as the dump shows it.
func parseText(text string) (string, error) {
	digits, ok := strings.CutPrefix(unquote(text), hexPrefix)
	if !ok {
		return digits, nil
	}
	data, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	if err != nil {
		return "", fmt.Errorf("%q is not bytes; give two hex digits for each, such as hex:00ff", digits)
	}
	return string(data), nil
}
