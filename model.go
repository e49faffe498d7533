package hkxkit

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/format"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Model is a 3D model in memory, for [File.InjectModel] and [BuildFrom]. A program may make one, or change one that it has read.
type Model struct {
	Name    string // for messages
	Objects []Object
	RawAxes bool // the vertices are on the collision file's own axes, whatever [ModelOptions] says

	read   scene.Model // all else that the model's file held
	inputs []input.File
}

// Object is one named object of a model, in the world. One without triangles is a cloud of points, which a hull can take.
type Object struct {
	Name       string // such as hull_3; docs/models.md has the rules
	Vertices   [][3]float64
	Triangles  [][3]uint32 // counter-clockwise from outside
	Materials  []string    // such as surface_5; "" stands for none
	MaterialOf []uint32    // for each triangle, an index into Materials; nil gives them all the first

	read scene.Object
}

// Source is what collision is built from: a [*Model] or a [*File].
type Source interface {
	madeFrom() []input.File
	// source gives a model on the axes that the edit expects.
	source(rawAxes bool) (edit.Source, error)
}

// OpenModel reads a model in one of the [ModelFormats], which it tells by content.
func OpenModel(path string) (*Model, error) {
	o, err := NewOpener(OpenOptions{})
	if err != nil {
		return nil, err
	}
	return o.OpenModel(path)
}

// OpenModelFS is [OpenModel] for a file in any file system.
func OpenModelFS(fsys fs.FS, name string) (*Model, error) { return readModel(input.In(fsys, name)) }

// ParseModel is [OpenModel] for a file in memory, which can't refer to others. The name is only for messages.
func ParseModel(name string, data []byte) (*Model, error) {
	read, err := format.ParseModel(name, data)
	if err != nil {
		return nil, err
	}
	return publicModel(name, read), nil
}

// OpenModel is the function [OpenModel] with the opener's options.
func (o *Opener) OpenModel(path string) (*Model, error) {
	file, err := o.locate(path)
	if err != nil {
		return nil, err
	}
	return readModel(file)
}

// OpenSource reads a model or a collision file, whichever lies at the path.
func (o *Opener) OpenSource(path string) (Source, error) {
	if o.Identify(path) == ContentHavok {
		return asSource(o.Open(path))
	}
	return asSource(o.OpenModel(path))
}

// asSource keeps a nil pointer out of the interface.
func asSource(source Source, err error) (Source, error) {
	if err != nil {
		return nil, err
	}
	return source, nil
}

func readModel(file input.File) (*Model, error) {
	if batch.IsHavok(file) {
		return nil, fault.Errorf(ErrBadModel, "%s: this is a collision file, where a model should be; give the collision file first, or port it with hkx build", file.Path)
	}
	read, inputs, err := format.ReadModel(file)
	if err != nil {
		return nil, err
	}
	model := publicModel(file.Path, read)
	model.inputs = inputs
	return model, nil
}

// Warnings says what the reader passed over or had to interpret. An edit with the model repeats them.
func (m *Model) Warnings() []string { return slices.Clone(m.read.Warnings) }

// Model returns the file's shapes as the objects of an export, on the file's own axes. Change them, and inject the model.
func (f *File) Model() *Model {
	model := &Model{Name: f.Path(), RawAxes: true}
	for _, shape := range f.doc.Scene.Decoded() {
		mesh := shape.WorldMesh()
		object := Object{Name: shape.Name, Vertices: publicPoints(mesh.Vertices), Triangles: slices.Clone(mesh.Triangles)}
		for _, surface := range shape.Surfaces {
			object.Materials = append(object.Materials, surface.Name())
		}
		object.MaterialOf = slices.Clone(shape.Geometry.SurfaceOf)
		model.Objects = append(model.Objects, object)
	}
	return model
}

func publicModel(name string, read *scene.Model) *Model {
	model := &Model{Name: name, RawAxes: read.GameAxes, read: *read}
	model.read.Objects = nil
	for _, source := range read.Objects {
		object := Object{
			Name:       source.Name,
			Vertices:   publicPoints(source.Vertices),
			Triangles:  source.Triangles,
			Materials:  source.Materials,
			MaterialOf: source.MaterialOf,
			read:       *source,
		}
		object.read.Mesh = geom.Mesh{}
		model.Objects = append(model.Objects, object)
	}
	return model
}

func (f *File) madeFrom() []input.File           { return f.inputs }
func (f *File) source(bool) (edit.Source, error) { return edit.Source{File: f.doc}, nil }
func (m *Model) madeFrom() []input.File          { return m.inputs }

func (m *Model) source(rawAxes bool) (edit.Source, error) {
	name := cmp.Or(m.Name, "the model")
	if len(m.Objects) == 0 {
		return edit.Source{}, fault.Errorf(ErrBadModel, "%s: it has no objects; add one", name)
	}
	model := m.read
	for _, object := range m.Objects {
		checked, err := object.internal()
		if err != nil {
			return edit.Source{}, fault.Errorf(ErrBadModel, "%s: object %q: %w", name, object.Name, err)
		}
		model.Objects = append(model.Objects, checked)
	}
	if m.RawAxes && !rawAxes {
		// Only a build gets here. It needs no nodes, and the caller's must not be moved.
		model.Nodes = nil
		model.Transform(scene.ModelAxes(false))
	}
	return edit.Source{Model: edit.Model{Model: &model, Path: name}}, nil
}

// internal checks what a program may have got wrong, as the readers do for a file.
func (o Object) internal() (*scene.Object, error) {
	object := o.read
	object.Name = o.Name
	object.Triangles = o.Triangles
	object.Vertices = make([]geom.Vec, len(o.Vertices))
	for i, v := range o.Vertices {
		object.Vertices[i] = geom.V(v[0], v[1], v[2])
		if !geom.Finite(object.Vertices[i]) {
			return nil, fmt.Errorf("vertex %d is %v; give finite numbers", i, v)
		}
	}
	for i, corners := range o.Triangles {
		if highest := slices.Max(corners[:]); int(highest) >= len(o.Vertices) {
			return nil, fmt.Errorf("triangle %d names vertex %d of %d; count from 0", i, highest, len(o.Vertices))
		}
	}
	object.Materials = o.Materials
	if len(o.Materials) == 0 && len(o.Triangles) > 0 {
		object.Materials = []string{""}
	}
	object.MaterialOf = o.MaterialOf
	if len(o.MaterialOf) == 0 {
		object.MaterialOf = make([]uint32, len(o.Triangles))
	}
	if len(object.MaterialOf) != len(o.Triangles) {
		return nil, fmt.Errorf("it has %d triangles, and materials for %d; give one for each, or none", len(o.Triangles), len(o.MaterialOf))
	}
	if len(o.MaterialOf) > 0 && int(slices.Max(o.MaterialOf)) >= len(object.Materials) {
		return nil, fmt.Errorf("a triangle names material %d of %d; count from 0", slices.Max(o.MaterialOf), len(o.Materials))
	}
	return &object, nil
}
