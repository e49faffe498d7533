package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/format/model/plaintext"
)

func damaged(format string, args ...any) error {
	return fmt.Errorf(format+"; export the model again", args...)
}

// parse returns the JSON of a .gltf or a .glb, and the latter's binary chunk.
func parse(data []byte) (doc *document, blob []byte, err error) {
	if bytes.HasPrefix(data, []byte(glbMagic)) {
		if data, blob, err = splitGLB(data); err != nil {
			return nil, nil, err
		}
	}
	// Some exporters pad with zeros, and Windows' copy adds an end mark.
	data = bytes.TrimRight(plaintext.Bytes(data), "\x00\x1A")
	doc = new(document)
	if err := decode(data, doc); err != nil {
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

// decode is json.Unmarshal with errors for people.
func decode(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return damaged("line %d: the JSON is broken (%v)", 1+bytes.Count(data[:syntax.Offset], []byte{'\n'}), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the field %q can't be %.40s; export the model as glTF 2.0", strings.ToLower(mismatch.Field), mismatch.Value)
	}
	return err
}

// checkSupported refuses a model whose geometry needs something that is not read here.
func (d *document) checkSupported() error {
	if !strings.HasPrefix(d.Asset.Version, "2.") {
		return errors.New("this JSON is not glTF 2.0; export the model as GLB or OBJ")
	}
	for _, name := range d.ExtensionsRequired {
		switch {
		case name == "KHR_draco_mesh_compression":
			return errors.New("the meshes are compressed with Draco; export again with Compression turned off, under Data in Blender's glTF settings")
		case strings.HasSuffix(name, "_meshopt_compression"):
			return errors.New("the meshes are compressed with meshopt; export again without compression: in Blender turn off gltfpack, in gltfpack leave out -c")
		case name == "EXT_mesh_gpu_instancing":
			return errInstances
		case name == "KHR_mesh_quantization", strings.Contains(name, "_materials_"), strings.Contains(name, "_texture_"), strings.Contains(name, "_lights_"):
		default:
			return fmt.Errorf("the model needs the glTF extension %.60q; export it without that, or as OBJ", name)
		}
	}
	return nil
}

var errInstances = errors.New("the model places copies by GPU instancing; export again with GPU Instances turned off")
