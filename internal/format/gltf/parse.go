package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hkxkit/hkxkit/internal/base/words"
)

func damaged(format string, args ...any) error {
	return fmt.Errorf(format+"; export the model again", args...)
}

// parse returns the JSON of a .gltf or a .glb, and the latter's binary chunk. It refuses what can't be read here.
func parse(data []byte) (doc *document, blob []byte, err error) {
	if bytes.HasPrefix(data, []byte(glbMagic)) {
		data, blob, err = splitGLB(data)
		if err != nil {
			return nil, nil, err
		}
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, nil, damaged("its text can't be read: %w", err)
	}
	// Some exporters pad with zeros, and Windows' copy adds an end mark.
	text = bytes.TrimRight(text, "\x00\x1A")
	if err := checkOutline(text); err != nil {
		return nil, nil, err
	}
	doc, err = decodeDocument(text)
	if err != nil {
		return nil, nil, err
	}
	if err := doc.Asset.check(); err != nil {
		return nil, nil, err
	}
	if err := checkExtensions(doc.ExtensionsRequired, text); err != nil {
		return nil, nil, err
	}
	if slices.Contains(doc.Nodes, nil) || slices.Contains(doc.Accessors, nil) {
		return nil, nil, damaged("a node or an accessor is null")
	}
	for i, m := range doc.Materials {
		doc.Materials[i].Name = words.Printable(m.Name)
	}
	return doc, blob, nil
}

// outline is enough of a document to tell glTF 1.0, whose fields have other types, and which need not state its version.
type outline struct {
	Asset  struct{ Version json.RawMessage }
	Meshes isObject
}

// isObject notes whether a value is a JSON object.
type isObject bool

func (o *isObject) UnmarshalJSON(data []byte) error {
	*o = isObject(bytes.HasPrefix(data, []byte("{")))
	return nil
}

// checkOutline refuses broken JSON and glTF 1.0. Other faults are left to the decoder.
func checkOutline(text []byte) error {
	var o outline
	err := json.Unmarshal(text, &o)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return damaged("line %d: the JSON is broken (%v)", line, err)
	}
	major, _, _ := strings.Cut(strings.Trim(string(o.Asset.Version), `"`), ".")
	if major == "1" || major == "" && o.Meshes {
		return errVersion1
	}
	return nil
}

var errVersion1 = errors.New("this is glTF 1.0, and only glTF 2.0 is read; convert it, or export the model again as glTF 2.0 or OBJ")

// check accepts any 2.x, as glTF asks of a reader, unless the file says that it can't do without the later version.
func (a asset) check() error {
	switch {
	case a.Version == "":
		return errors.New("this JSON is not glTF 2.0; export the model as GLB or OBJ")
	case !strings.HasPrefix(a.Version, "2."):
		return fmt.Errorf("this is glTF %.20q, not glTF 2.0; export the model as glTF 2.0 or OBJ", a.Version)
	case a.MinVersion > "2.0" && strings.TrimRight(a.MinVersion, ".0") != "2":
		return fmt.Errorf("the model needs glTF %.20s, and only 2.0 is read; export it as glTF 2.0 or OBJ", words.Printable(a.MinVersion))
	}
	return nil
}
