package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var errInstances = errors.New("the model places copies by GPU instancing; export again with GPU Instances turned off")

// harmless matches the extensions that change no geometry, and quantisation, which is read.
// A hidden node is read like any other, since collision is often kept hidden.
var harmless = regexp.MustCompile(`_(materials?|textures?|images?|lights?|techniques?|packing|audio|animation|interactivity|xmp)(_|$)` +
	`|^KHR_(mesh_quantization|node_visibility|node_selectability|node_hoverability)$`)

// checkExtensions refuses a model whose geometry needs something that is not read here.
func checkExtensions(required []string, text []byte) error {
	var sections map[string]json.RawMessage
	for _, name := range slices.Compact(slices.Sorted(slices.Values(required))) {
		switch {
		case name == "KHR_draco_mesh_compression":
			return errors.New("the meshes are compressed with Draco; export again with Compression turned off, under Data in Blender's glTF settings")
		case strings.HasSuffix(name, "_meshopt_compression"):
			return errors.New("the meshes are compressed with meshopt; export again without compression: " +
				"in Blender turn off Meshopt Compression (from Blender 5) and gltfpack; in gltfpack leave out -c")
		case name == "EXT_mesh_gpu_instancing":
			return errInstances
		case harmless.MatchString(name):
			continue
		}
		if sections == nil {
			if err := json.Unmarshal(text, &sections); err != nil {
				return damaged("the JSON is broken (%v)", err)
			}
		}
		if len(required) > mostExtensions || !concernsOnlyLooks(name, sections) {
			return fmt.Errorf("the model needs the glTF extension %.60q; export it without that, or as OBJ", name)
		}
	}
	return nil
}

// Each unknown extension costs a search of the whole text.
const mostExtensions = 100

// concernsOnlyLooks judges an unknown extension by where the model uses it.
func concernsOnlyLooks(name string, sections map[string]json.RawMessage) bool {
	usesIt := func(section string) bool { return bytes.Contains(sections[section], []byte(`"`+name+`"`)) }
	looks := []string{"materials", "textures", "images", "samplers", "cameras", "animations"}
	geometry := []string{"scenes", "nodes", "meshes", "skins", "accessors", "bufferViews", "buffers"}
	return slices.ContainsFunc(looks, usesIt) && !slices.ContainsFunc(geometry, usesIt)
}
