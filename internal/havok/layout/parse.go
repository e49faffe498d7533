package layout

import (
	"embed"
	"slices"
	"strconv"
	"strings"
)

// A class is a line "Name [: Parent] options", followed by indented lines "field type options".
// Types are spelled as in Go: *T, []T, [n]T, and rel[]T and simple[]T for Havok's other two arrays.
//
//go:embed classes
var files embed.FS

type classSource struct {
	parent    string
	signature uint32
	vtables   int  // pointers that follow the parent
	size      int  // at least this
	versioned bool // trusted only under the same signature
	partial   bool // has more fields than are listed
	optional  bool // see Set.Optional
	fields    []fieldSource
}

type fieldSource struct {
	name, spelling   string
	unsaved, aligned bool
}

// file returns a built-in file. The files are ours, so a fault in one panics.
func file(name string) string {
	text, err := files.ReadFile("classes/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	return string(text)
}

// lines returns the lines that are neither comments nor blank.
func lines(text string) []string {
	var kept []string
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" && line[0] != '#' {
			kept = append(kept, line)
		}
	}
	return kept
}

func number(text string, base int) int {
	n, err := strconv.ParseInt(text, base, 64)
	if err != nil {
		panic(err)
	}
	return int(n)
}

// parse adds the classes in text, replacing those of the same name.
func parse(classes map[string]*classSource, text string) {
	var class *classSource
	for _, line := range lines(text) {
		words := strings.Fields(line)
		if line[0] != '\t' {
			class = parseClass(words[1:])
			classes[words[0]] = class
			continue
		}
		options := words[2:]
		class.fields = append(class.fields, fieldSource{
			name:     words[0],
			spelling: words[1],
			unsaved:  slices.Contains(options, "unsaved"),
			aligned:  slices.Contains(options, "align16"),
		})
	}
}

func parseClass(words []string) *classSource {
	class := &classSource{}
	if len(words) > 0 && words[0] == ":" {
		class.parent = words[1]
		words = words[2:]
	}
	for _, option := range words {
		switch key, value, _ := strings.Cut(option, "="); key {
		case "signature":
			class.signature = uint32(number(value, 16))
		case "vtables":
			class.vtables = number(value, 10)
		case "size":
			class.size = number(value, 10)
		case "versioned":
			class.versioned = true
		case "partial":
			class.partial = true
		case "optional":
			class.optional = true
		default:
			panic("unknown class option " + option)
		}
	}
	return class
}
