package document

import (
	"bytes"
	"fmt"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/format/obj"
	"github.com/hkxkit/hkxkit/internal/format/raster"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Formats lists what Export writes, by file extension.
var Formats = []string{"glb", "obj", "png"}

// FormatOf returns the format that a path's extension names, in any letter case, or "".
func FormatOf(path string) string {
	if format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")); slices.Contains(Formats, format) {
		return format
	}
	return ""
}

// ExportPaths returns the files that an export to path writes: an OBJ has its materials beside it.
func ExportPaths(path string) []string {
	if FormatOf(path) == "obj" {
		return []string{path, withExtension(path, ".mtl")}
	}
	return []string{path}
}

func withExtension(path, extension string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + extension
}

// Exportable returns the error for a file that holds nothing that a format could show.
func (d *Document) Exportable(format string) error {
	hasBones := slices.ContainsFunc(d.Scene.Skeletons, func(s *scene.Skeleton) bool { return len(s.Bones) > 0 })
	switch {
	case slices.ContainsFunc(d.Scene.Shapes, func(s *scene.Shape) bool { return s.Geometry != nil && len(s.Geometry.Triangles) > 0 }):
		return nil
	case len(d.Scene.Shapes) > 0:
		return d.errorf("nothing to export: hkxkit can't decode its %s; hkx info and hkx dump show what it holds", d.Scene.Shapes[0].Class)
	case !hasBones:
		return d.errorf("nothing to export: it holds no shapes; hkx dump shows what it does hold")
	case format == "obj":
		return d.errorf("nothing to export: it holds a skeleton and no shapes, and OBJ has no bones; export it as .glb")
	}
	return nil
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Export writes the scene in the format of the path's extension.
func (d *Document) Export(path string, rawAxes bool, policy output.Policy) error {
	format := FormatOf(path)
	if format == "" {
		return fmt.Errorf("%s: the extension names no format; end the name in .glb, .obj or .png", path)
	}
	if err := d.Exportable(format); err != nil {
		return err
	}
	main := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(main)
	main.Reset()
	var besides []output.File
	var err error
	switch format {
	case "glb":
		err = gltf.Write(main, d.Scene, rawAxes)
	case "png":
		err = png.Encode(main, raster.Draw(d.Scene, 1024, 768))
	default:
		var materials bytes.Buffer
		beside := ExportPaths(path)[1]
		if err = obj.Write(main, d.Scene, filepath.Base(beside), rawAxes); err == nil {
			err = obj.WriteMaterials(&materials, d.Scene)
		}
		besides = []output.File{{Path: beside, Data: materials.Bytes()}}
	}
	if err != nil {
		return d.errorf("%w", err)
	}
	return policy.Write(append([]output.File{{Path: path, Data: main.Bytes()}}, besides...)...)
}
