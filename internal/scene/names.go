package scene

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Blender cuts names at 63 bytes, and needs room to add ".001".
const maxNameBytes = 55

// NodeName returns <prefix>_<number>, followed by a label from the file when there is one, as a plain name.
func NodeName(prefix string, number int, label string) string {
	name := []byte(prefix + "_" + strconv.Itoa(number))
	if label != "" {
		name = append(name, '_')
	}
	for _, r := range label {
		if len(name) == maxNameBytes {
			break
		}
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' {
			r = '_'
		}
		name = append(name, byte(r))
	}
	return string(name)
}

// ShapeName returns the object name of a placed shape. Users store these names, so they never change.
func ShapeName(kind Kind, number int, bodyName string) string {
	return NodeName(string(kind), number, bodyName)
}

// Hulls is what an object's name has in place of a kind to ask for a decomposition into several hulls.
const Hulls Kind = "hulls"

// ObjectName is what the name of a model's object says.
type ObjectName struct {
	Kind   Kind
	Number int
	New    bool // a new part beside the shape, as in hull_new_3
}

// Some exporters add the mesh's name after a space or an underscore, and Blender adds ".001".
var objectName = regexp.MustCompile(`(?i)^(mesh|hulls|hull|box|sphere|capsule|cylinder)_(new_)?(\d{1,9})(?:$|[_. -])`)

// ParseObjectName reads a name made by ShapeName, or edited from one, in any letter case.
func ParseObjectName(name string) (ObjectName, bool) {
	m := objectName.FindStringSubmatch(strings.TrimSpace(name))
	if m == nil {
		return ObjectName{}, false
	}
	number, _ := strconv.Atoi(m[3]) // nine digits always fit
	return ObjectName{Kind: Kind(strings.ToLower(m[1])), Number: number, New: m[2] != ""}, true
}
