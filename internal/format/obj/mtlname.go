package obj

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaterialsName returns the name of the MTL file that goes with an OBJ's name.
// Whatever an mtllib line couldn't hold is spelled as %XX, so that the line names the file that is written.
func MaterialsName(objName string) string {
	stem := strings.TrimSuffix(objName, filepath.Ext(objName))
	var name strings.Builder
	for i := 0; i < len(stem); {
		r, size := utf8.DecodeRuneInString(stem[i:])
		character := stem[i : i+size]
		wouldBeTrimmed := i == 0 && unicode.IsSpace(r)
		if unicode.IsGraphic(r) && utf8.ValidString(character) && !wouldBeTrimmed {
			name.WriteString(character)
		} else {
			for _, b := range []byte(character) {
				fmt.Fprintf(&name, "%%%02X", b)
			}
		}
		i += size
	}
	return name.String() + ".mtl"
}
