// Package words puts counts, lengths and other people's text into messages.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// List joins names for a message, and counts those past the first few.
func List(names []string) string {
	const shown = 8
	if len(names) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

// Choice joins alternatives for a message: "glb, obj or png".
func Choice(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// Count returns a number with its noun, such as "1 hull" or "2 bodies".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case noun == "vertex":
		noun = "vertices"
	case noun == "child":
		noun = "children"
	case strings.HasSuffix(noun, "dy"):
		noun = noun[:len(noun)-1] + "ies"
	case strings.HasSuffix(noun, "sh") || strings.HasSuffix(noun, "x") || strings.HasSuffix(noun, "ss"):
		noun += "es"
	default:
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Length returns a distance in metres with the unit that suits it, to the micrometre.
func Length(metres float64) string {
	if metres < 0.9995 && metres > -0.9995 {
		return strconv.FormatFloat(Rounded(math.Round(1e6*metres)/1000, 3), 'f', -1, 64) + " mm"
	}
	return strconv.FormatFloat(Rounded(metres, 4), 'f', -1, 64) + " m"
}

// Rounded returns x to some significant digits.
func Rounded(x float64, digits int) float64 { return asPrinted(x, digits, 64) }

// Shortest returns the number with the fewest digits that is the same float32 as x, such as 0.4 for 0.4000000059604645.
func Shortest(x float64) float64 { return asPrinted(x, -1, 32) }

func asPrinted(x float64, digits, bits int) float64 {
	text := strconv.AppendFloat(make([]byte, 0, 32), x, 'g', digits, bits)
	printed, _ := strconv.ParseFloat(string(text), 64) // it parses what was just printed
	return printed
}

// Printable returns text from a file with everything that could steer a terminal or end a line replaced.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if ' ' <= r && r <= '~' || unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
