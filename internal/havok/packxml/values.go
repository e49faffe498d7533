package packxml

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// rowLengths gives, for each of Havok's types of vector and matrix, how many lanes of each row XML keeps.
var rowLengths = map[string][]int{
	"hkVector4":     {4},
	"hkQuaternion":  {4},
	"hkMatrix3":     {3, 3, 3},
	"hkMatrix4":     {4, 4, 4, 4},
	"hkTransform":   {3, 3, 3, 3},
	"hkQsTransform": {3, 4, 3},
}

// isPlainInline reports whether a type is an array in place, and no vector.
func isPlainInline(t *object.Type) bool {
	return t.Kind == object.Inline && t.Elem != nil && rowLengths[t.Name] == nil
}

// isVariant reports whether a type is an hkVariant: two pointers of no class, to an object and to its description.
func isVariant(t *object.Type) bool {
	return isPlainInline(t) && t.Len == 2 && t.Elem.Kind == object.Pointer && t.Elem.Elem == nil
}

// value writes what fits in one line.
func (w *writer) value(v object.Value, name string) {
	switch t := v.Type; {
	case t.Kind == object.Bool:
		w.out = strconv.AppendBool(w.out, v.Uint() != 0)
	case t.Kind == object.Int && t.Signed:
		w.out = strconv.AppendInt(w.out, int64(v.Int()), 10)
	case t.Kind == object.Int:
		w.out = strconv.AppendUint(w.out, v.Uint(), 10)
	case t.Kind == object.Float:
		w.out = appendFloat(w.out, v.Float())
	case t.Kind == object.String:
		w.text(v)
	case t.Kind == object.Pointer:
		w.pointer(v)
	case isVariant(t):
		// The object's own tag names its class.
		w.follow(v.Index(1))
		w.print("(")
		w.pointer(v.Index(0))
		w.print(" null)")
	case isPlainInline(t):
		for i, element := range v.Each {
			if i > 0 {
				w.out = append(w.out, ' ')
			}
			w.value(element, name)
		}
	case t.Kind == object.Inline:
		w.rows(v)
	default:
		object.Fail("the type of its field %s is not known", name)
	}
}

func (w *writer) rows(v object.Value) {
	for row, length := range rowLengths[v.Type.Name] {
		separator := byte('(')
		for lane := range length {
			w.out = appendFloat(append(w.out, separator), float64(v.Lane(4*row+lane)))
			separator = ' '
		}
		w.out = append(w.out, ')')
	}
}

func (w *writer) pointer(v object.Value) {
	if w.follow(v) == nil {
		w.print("null")
		return
	}
	w.print("%s", w.nameOf(v.Deref().Item))
}

// XML can't hold control characters, so each is written as its picture. That of NUL alone stands for a null string.
const controlPictures = 0x2400

func (w *writer) text(v object.Value) {
	if w.follow(v) == nil {
		w.print("&#%d;", controlPictures)
		return
	}
	w.print("%s", escaped(v.Text()))
}

// escaped returns text in ASCII. Bytes that are not UTF-8 become the characters of those numbers, so that none is lost.
func escaped(text string) string {
	characters := []rune(text)
	if !utf8.ValidString(text) {
		characters = characters[:0]
		for _, b := range []byte(text) {
			characters = append(characters, rune(b))
		}
	}
	var out strings.Builder
	for _, r := range characters {
		switch {
		case entities[r] != "":
			out.WriteString(entities[r])
		case r == 0xFFFE || r == 0xFFFF:
			fmt.Fprintf(&out, "&#%d;", utf8.RuneError)
		case r == '\t' || r == '\n' || r == '\r' || r > '~':
			fmt.Fprintf(&out, "&#%d;", r)
		case r < ' ':
			fmt.Fprintf(&out, "&#%d;", controlPictures+r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

var entities = map[rune]string{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;"}

// inComment is escaped, without the hyphens that would end a comment.
func inComment(text string) string { return strings.ReplaceAll(escaped(text), "-", "_") }

// appendFloat writes six decimals, and zeros after the 17th digit, as Havok's tools do.
func appendFloat(out []byte, x float64) []byte {
	const digits = 17
	if math.Abs(x) < 1e17 || math.IsInf(x, 0) || math.IsNaN(x) {
		return strconv.AppendFloat(out, x, 'f', 6, 64)
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e+")
	power, _ := strconv.Atoi(exponent) // it parses what was just printed
	out = append(out, strings.Replace(mantissa, ".", "", 1)...)
	out = append(out, bytes.Repeat([]byte{'0'}, power+1-digits)...)
	return append(out, ".000000"...)
}

// enumText returns a value's name, or for flags the names of its bits. What has no name stays a number.
func enumText(enum *layout.Enum, v object.Value) string {
	bits := v.Uint()
	fieldMask := uint64(math.MaxUint64) >> (64 - 8*v.Type.Size)
	var names []string
	for _, item := range enum.Items {
		value := uint64(item.Value) & fieldMask
		if value == v.Uint() {
			return item.Name
		}
		if enum.Flags && value != 0 && bits&value == value {
			names = append(names, item.Name)
			bits &^= value
		}
	}
	if len(names) == 0 {
		return strconv.Itoa(v.Int())
	}
	if bits != 0 {
		names = append(names, strconv.FormatUint(bits, 10))
	}
	return strings.Join(names, "|")
}
