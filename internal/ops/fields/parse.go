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
	base := 10
	if lower := strings.ToLower(text); strings.HasPrefix(lower, "0x") {
		text, base = text[2:], 16
	} else if strings.HasPrefix(lower, "0b") {
		text, base = text[2:], 2
	}
	n, err = strconv.ParseUint(text, base, 64)
	return n, base != 10, err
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
	lowest, highest := uint64(0), every
	if t.Signed {
		lowest, highest = every/2+1, every/2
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
	for _, prefix := range []string{bitsPrefix, nanPrefix} {
		if digits, ok := strings.CutPrefix(text, prefix); ok {
			bits, err := parseInteger(digits, &object.Type{Size: size})
			if err == nil && prefix == nanPrefix && !math.IsNaN(floatOf(bits, size)) {
				err = fmt.Errorf("%s are not the bits of a NaN; write %s%[1]s", digits, bitsPrefix)
			}
			return bits, err
		}
	}
	x, err := strconv.ParseFloat(text, max(32, 8*size))
	if errors.Is(err, strconv.ErrSyntax) && strings.HasPrefix(text, "0x") {
		return 0, fmt.Errorf("this is a float; give it in decimal, or its bits as %s%s", bitsPrefix, text)
	} else if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%q is no number; give one such as 0.5 or -2e3, with a point and not a comma", text)
	}
	bits := math.Float64bits(x)
	if size < 8 {
		bits = uint64(math.Float32bits(float32(x)))
	}
	if size == 2 {
		bits = (bits + 0x8000) >> 16
	}
	mantissa, _, _ := strings.Cut(text, "e")
	if stored := floatOf(bits, size); err != nil || math.IsInf(stored, 0) && !math.IsInf(x, 0) || stored == 0 && strings.ContainsAny(mantissa, "123456789") {
		return 0, fmt.Errorf("%s is out of range for a float of %d bits; give a number nearer to 1", text, 8*size)
	}
	return bits, nil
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
