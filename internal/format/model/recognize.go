package model

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

type format int

const (
	objFormat format = iota
	gltfFormat
)

// How much of a file decides its format.
const headBytes = 4096

const viaBlender = "import it in Blender, then use File > Export > glTF 2.0 or Wavefront (.obj)"

// Files that people pass by mistake, by how they start.
var others = []struct {
	start        *regexp.Regexp
	what, remedy string
}{
	{regexp.MustCompile(`^BLENDER`), "a .blend file", "open it in Blender, then use File > Export > glTF 2.0 or Wavefront (.obj)"},
	{regexp.MustCompile(`^(Kaydara FBX|; FBX)`), "an FBX file", viaBlender},
	{regexp.MustCompile(`^(solid\b|Exported from Blender|STL)`), "an STL file, which has no object names", viaBlender},
	{regexp.MustCompile(`^ply\s`), "a PLY file", viaBlender},
	{regexp.MustCompile(`^(PXR-USDC|#usda)`), "a USD file", viaBlender},
	{regexp.MustCompile(`^<`), "an XML file, such as COLLADA", viaBlender},
	{regexp.MustCompile(`^(PK\x03\x04|Rar!|7z)`), "an archive", "unpack the model first"},
	{regexp.MustCompile(`^(#.*\s+)*newmtl\s`), "an MTL file, which has only colours", "name the OBJ beside it"},
}

// recognize takes any text that is nothing else for OBJ, which has no signature.
func recognize(head []byte) (format, error) {
	if len(head) == 0 {
		return 0, errors.New("the file is empty; export the model again")
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head)
	text = bytes.TrimSpace(text)
	if bytes.HasPrefix(head, []byte("glTF")) || bytes.HasPrefix(text, []byte("{")) {
		return gltfFormat, nil
	}
	for _, other := range others {
		if other.start.Match(text) {
			return 0, fmt.Errorf("this is %s; %s", other.what, other.remedy)
		}
	}
	if bytes.HasPrefix(head, []byte("\x28\xB5\x2F\xFD")) || bytes.HasPrefix(head, []byte("\x1F\x8B")) {
		return 0, errors.New("this is a compressed file, perhaps a .blend; open it in Blender, then use File > Export > glTF 2.0 or Wavefront (.obj)")
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return 0, errors.New("this is not an OBJ, GLB or glTF model; if it is another kind of model, " + viaBlender)
	}
	return objFormat, nil
}
