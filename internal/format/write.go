package format

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"path/filepath"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/format/obj"
	"github.com/hkxkit/hkxkit/internal/format/raster"
	"github.com/hkxkit/hkxkit/internal/havok/packfile"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Source is what an export shows of a collision file.
type Source struct {
	Scene    *scene.Scene
	Takes    []scene.Take   // the clips, for a format that shows them
	Packfile *packfile.File // nil for a tagfile
}

// Options says how to export.
type Options struct {
	RawAxes bool // keep the file's own axes, instead of turning them Y-up
}

// ErrNothingToShow is wrapped by the error for a file whose contents are of other kinds than a format shows.
var ErrNothingToShow = errors.New("nothing to export")

// Check returns an error of the kind fault.ErrRefused if the source holds nothing that the format could show.
// The caller adds the file's name.
func (f Format) Check(source Source) error {
	if !f.CanWrite() {
		return fault.Errorf(fault.ErrBadOption, "%s is only read, not written; choose %s", f.Title, Names(Writable()))
	}
	return fault.Mark(fault.ErrRefused, f.check(source))
}

// Paths returns the files that an export to path writes, path first.
func (f Format) Paths(path string) []string {
	if f.companion == nil {
		return []string{path}
	}
	return []string{path, f.companion(path)}
}

// Write checks the source, and returns the contents of the files that Paths names. Nothing goes to disk.
// With an empty path it returns one file, which refers to no other. The caller adds the source's name to an error.
func (f Format) Write(source Source, path string, options Options) ([]output.File, error) {
	if err := f.Check(source); err != nil {
		return nil, err
	}
	return f.write(source, path, options)
}

func hasTriangles(shape *scene.Shape) bool {
	return shape.Geometry != nil && len(shape.Geometry.Triangles) > 0
}

func hasBones(skeleton *scene.Skeleton) bool { return len(skeleton.Bones) > 0 }

func needShapesOrBones(source Source) error {
	shapes := source.Scene.Shapes
	switch {
	case slices.ContainsFunc(shapes, hasTriangles):
		return nil
	case len(shapes) > 0:
		return fmt.Errorf("%w: hkxkit can't decode its %s; hkx info and hkx dump show what it holds", ErrNothingToShow, shapes[0].Class)
	case slices.ContainsFunc(source.Scene.Skeletons, hasBones):
		return nil
	case len(source.Scene.Clips) > 0:
		return fmt.Errorf("%w: it holds only animation, which this format can't show; export it as .glb", ErrNothingToShow)
	}
	return fmt.Errorf("%w: it holds no shapes; hkx dump shows what it does hold", ErrNothingToShow)
}

func needShapesBonesOrClips(source Source) error {
	if len(source.Scene.Clips) > 0 {
		return nil
	}
	return needShapesOrBones(source)
}

func needShapes(source Source) error {
	if err := needShapesOrBones(source); err != nil {
		return err
	}
	if len(source.Scene.Shapes) == 0 {
		return fmt.Errorf("%w: it holds a skeleton and no shapes, and OBJ has no bones; export it as .glb", ErrNothingToShow)
	}
	return nil
}

func writeGLB(source Source, path string, options Options) ([]output.File, error) {
	model, err := gltf.Encode(source.Scene, options.RawAxes, source.Takes...)
	if err != nil {
		return nil, err
	}
	return []output.File{{Path: path, Data: model}}, nil
}

func materialsPath(path string) string {
	folder, name := filepath.Split(path)
	return folder + obj.MaterialsName(name)
}

func writeOBJ(source Source, path string, options Options) ([]output.File, error) {
	materialsName := ""
	if path != "" {
		materialsName = filepath.Base(materialsPath(path))
	}
	var model bytes.Buffer
	if err := obj.Write(&model, source.Scene, materialsName, options.RawAxes); err != nil {
		return nil, err
	}
	files := []output.File{{Path: path, Data: model.Bytes()}}
	if path == "" {
		return files, nil
	}
	var materials bytes.Buffer
	if err := obj.WriteMaterials(&materials, source.Scene); err != nil {
		return nil, err
	}
	return append(files, output.File{Path: materialsPath(path), Data: materials.Bytes()}), nil
}

const (
	pictureWidth  = 1024
	pictureHeight = 768
)

func writePNG(source Source, path string, _ Options) ([]output.File, error) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, raster.Draw(source.Scene, pictureWidth, pictureHeight)); err != nil {
		return nil, err
	}
	return []output.File{{Path: path, Data: picture.Bytes()}}, nil
}
