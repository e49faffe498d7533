package fields

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// What JSON's own numbers and strings can't hold is a string that starts with one of these.
const (
	hexPrefix     = "hex:"
	nanPrefix     = "nan:"
	bitsPrefix    = "bits:"
	carriedPrefix = "int:"
)

// A w lane with these top bits can carry an integer in its low 24.
const (
	carrier     = 0x3F000000
	carriedMask = 0x00FFFFFF
)

// lane says whether a float is one in which Havok hides integers.
type lane uint8

const (
	plainLane   lane = iota
	likelyLane       // a w, which carries an integer if it is just above 0.5 or absurdly small
	carrierLane      // a w that always carries one
)

// fourFloats names the fields whose w is a real number, which may well be just above 0.5.
var fourFloats = []string{"sweptTransform", "inertiaAndMassInv", "centerOfMassAndVolume", "planes", "planeEquations", "rotatedVertices",
	"halfExtents", "vertexA", "vertexB", "a", "b", "lx", "ly", "lz", "hx", "hy", "hz"}

func (n Node) laneAt(i int) lane {
	const rotationW = 7 // of an hkQsTransform
	switch {
	case strings.Contains(n.Type.Name, "Quaternion"), strings.Contains(n.Type.Name, "QsTransform") && i == rotationW, slices.Contains(fourFloats, n.Name):
		return plainLane
	case strings.HasSuffix(n.Item.Type.Name, "Codec32"), n.Name == "vertices" && n.Item.Role == object.Elements:
		return carrierLane
	}
	return likelyLane
}

// bits returns a number as it is stored.
func (n Node) bits() (bits uint64) {
	for i, b := range n.Data() {
		if n.Item.BigEndian {
			i = n.Size - 1 - i
		}
		bits |= uint64(b) << (8 * i)
	}
	return bits
}

// JSON returns a number, string, row of bytes or list of numbers as the dump shows it, and nil for any other node.
func (n Node) JSON() []byte { return n.appendValue(nil) }

func (n Node) appendValue(out []byte) []byte {
	switch {
	case n.Form == Null:
		return append(out, "null"...)
	case n.Form == Number && n.Type.Kind == object.Float:
		return n.appendFloat(out)
	case n.Form == Number:
		return n.appendInteger(out)
	case n.Form == Text:
		return appendText(out, n.text())
	case n.Form == Bytes:
		return appendHex(out, n.Data())
	case n.Flat(), n.Form == List && n.Len() == 0:
		out = append(out, '[')
		for i := range n.Len() {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = n.Element(i).appendValue(out)
		}
		return append(out, ']')
	}
	return out
}

func (n Node) text() string { return string(bytes.TrimSuffix(n.Data(), []byte{0})) }

// Many JSON readers hold every number in a float64, so one from here on is written as a string.
const firstInexact = 1 << 53

func (n Node) appendInteger(out []byte) []byte {
	bits := n.bits()
	unused := 64 - 8*n.Size
	signed := int64(bits<<unused) >> unused
	switch {
	case n.Type.Kind == object.Bool && bits <= 1:
		return strconv.AppendBool(out, bits == 1)
	case n.Type.Signed && -firstInexact < signed && signed < firstInexact:
		return strconv.AppendInt(out, signed, 10)
	case n.Type.Signed:
		return fmt.Appendf(out, `"%d"`, signed)
	}
	return appendUnsigned(out, bits)
}

func appendUnsigned(out []byte, n uint64) []byte {
	if n < firstInexact {
		return strconv.AppendUint(out, n, 10)
	}
	return fmt.Appendf(out, `"%d"`, n)
}

func floatOf(bits uint64, size int) float64 {
	if size == 8 {
		return math.Float64frombits(bits)
	}
	return float64(math.Float32frombits(uint32(bits) << (32 - 8*size)))
}

func (n Node) appendFloat(out []byte) []byte {
	const smallestLikelyFloat = 0x0D000000 // about 4e-31
	bits := n.bits()
	x := floatOf(bits, n.Size)
	surelyCarries := n.lane == carrierLane && bits&^(carriedMask>>1) == carrier
	likelyCarries := n.lane == likelyLane && carrier < bits && bits <= carrier|0xFFFF
	switch {
	case surelyCarries, likelyCarries:
		return fmt.Appendf(out, `"%s%d"`, carriedPrefix, bits&carriedMask)
	case n.lane != plainLane && 0 < bits && bits < smallestLikelyFloat:
		return fmt.Appendf(out, `"%s0x%08x"`, bitsPrefix, bits)
	case math.IsNaN(x):
		return fmt.Appendf(out, `"%s%#x"`, nanPrefix, bits)
	case math.IsInf(x, 1):
		return append(out, `"inf"`...)
	case math.IsInf(x, -1):
		return append(out, `"-inf"`...)
	case x == 0 && bits != 0:
		// Some readers take -0 for an integer, and lose the sign.
		return append(out, "-0.0"...)
	case x == 0, 1e-5 <= math.Abs(x) && math.Abs(x) < 1e9:
		return strconv.AppendFloat(out, x, 'f', -1, max(32, 8*n.Size))
	default:
		return strconv.AppendFloat(out, x, 'e', -1, max(32, 8*n.Size))
	}
}

// Hex returns bytes as the dump shows them.
func Hex(data []byte) []byte { return appendHex(nil, data) }

func appendHex(out, data []byte) []byte {
	out = append(out, `"`+hexPrefix...)
	for i := 0; i < len(data); i += 4 {
		if i > 0 {
			out = append(out, ' ')
		}
		out = hex.AppendEncode(out, data[i:min(i+4, len(data))])
	}
	return append(out, '"')
}

// Quoted returns a string as the dump shows it.
func Quoted(text string) []byte { return appendText(nil, text) }

// appendText loses no byte of a string, and leaves nothing in it that a terminal could obey.
func appendText(out []byte, text string) []byte {
	if !utf8.ValidString(text) || strings.HasPrefix(text, hexPrefix) {
		return appendHex(out, []byte(text))
	}
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case unicode.IsGraphic(r):
			out = utf8.AppendRune(out, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return append(out, '"')
}
