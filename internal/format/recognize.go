package format

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// How much of a file decides its format.
const headBytes = 4096

const (
	exportFromBlender = "then use File > Export > glTF 2.0 or Wavefront (.obj)"
	viaBlender        = "import it in Blender, " + exportFromBlender
)

// mistake is a kind of file that people pass for a model.
type mistake struct {
	start  *regexp.Regexp
	what   string
	remedy string
}

var mistakes = []mistake{
	{start: regexp.MustCompile(`^BLENDER`), what: "a .blend file", remedy: "open it in Blender, " + exportFromBlender},
	{start: regexp.MustCompile(`^(Kaydara FBX|; FBX)`), what: "an FBX file", remedy: viaBlender},
	{start: regexp.MustCompile(`^(solid\b|Exported from Blender|STL)`), what: "an STL file, which has no object names", remedy: viaBlender},
	{start: regexp.MustCompile(`^ply\s`), what: "a PLY file", remedy: viaBlender},
	{start: regexp.MustCompile(`^(PXR-USDC|#usda)`), what: "a USD file", remedy: viaBlender},
	{start: regexp.MustCompile(`^<`), what: "an XML file, such as COLLADA", remedy: viaBlender},
	{start: regexp.MustCompile(`^(PK\x03\x04|Rar!|7z)`), what: "an archive", remedy: "unpack the model first"},
	{start: regexp.MustCompile(`^(#.*\s+)*newmtl\s`), what: "an MTL file, which has only colours", remedy: "name the OBJ beside it"},
}

// The starts of compressed files, which Blender saves its own as.
const (
	zstandardMagic = "\x28\xB5\x2F\xFD"
	gzipMagic      = "\x1F\x8B"
)

// recognize returns the first readable format that a file's start fits, or says what else the file is.
func recognize(head []byte) (Format, error) {
	if len(head) == 0 {
		return Format{}, errors.New("the file is empty; export the model again")
	}
	if format, found := first(Readable(), func(f Format) bool { return f.recognize(head) }); found {
		return format, nil
	}
	if err := explainMistake(head); err != nil {
		return Format{}, err
	}
	return Format{}, errors.New("this is not an OBJ, GLB or glTF model; if it is another kind of model, " + viaBlender +
		"; if it is text, save it as UTF-8")
}

func explainMistake(head []byte) error {
	text := asText(head)
	for _, m := range mistakes {
		if m.start.Match(text) {
			return fmt.Errorf("this is %s; %s", m.what, m.remedy)
		}
	}
	if bytes.HasPrefix(head, []byte(zstandardMagic)) || bytes.HasPrefix(head, []byte(gzipMagic)) {
		return errors.New("this is a compressed file, perhaps a .blend; open it in Blender, " + exportFromBlender)
	}
	return nil
}

func asText(head []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head) // a character that the head cuts off doesn't matter
	return bytes.TrimSpace(text)
}

func isGLB(head []byte) bool { return bytes.HasPrefix(head, []byte("glTF")) }

func isJSON(head []byte) bool { return bytes.HasPrefix(asText(head), []byte("{")) }

// isOBJ takes any text that is nothing else, since OBJ has no signature.
func isOBJ(head []byte) bool {
	return !bytes.ContainsRune(asText(head), 0) && explainMistake(head) == nil
}
