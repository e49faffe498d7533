package shape

import (
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// borrow looks once for a class in other files, and makes a template of a shape that one of them has.
func (e *Editor) borrow(class string) {
	if e.graph.Borrow == nil || e.askedFor[class] {
		return
	}
	e.askedFor[class] = true
	example := e.graph.Borrow(class, func(example object.Value) []string {
		if example.Valid() {
			return classesNeededFor(example)
		}
		return e.classesNeededWithoutTemplate(class)
	})
	if !example.Valid() {
		return
	}
	var template object.Value
	if err := object.Try(func() { template = e.templateLike(example) }); err == nil {
		e.templates[class] = template
	}
}

// classesNeededFor names the class of another file's shape, and those of the objects that hold its data. It returns nil for a
// shape that can't serve as a template.
func classesNeededFor(example object.Value) []string {
	classes := []string{example.Type.Name}
	err := object.Try(func() {
		for _, field := range example.Present("data", "boundingVolumeData") {
			if field.Type.Kind == object.Pointer && field.Deref().Valid() {
				classes = append(classes, field.Deref().Type.Name)
			}
		}
	})
	if err != nil || example.Type.Partial || classOf(example.Type) == nil {
		return nil
	}
	return classes
}

// classesNeededWithoutTemplate names what the file lacks to make an hknp shape whose header we know. For any other it returns nil.
func (e *Editor) classesNeededWithoutTemplate(class string) []string {
	if _, known := e.headerOf(class); !known || e.knows(class) {
		return nil
	}
	if data := classByName(class).hknpDataClass(); data != "" {
		return []string{class, data}
	}
	return []string{class}
}

// templateLike returns an object of our own file with what create copies from another file's shape.
// That file's table of materials stays behind, and so does the mark that says how its tags are read.
func (e *Editor) templateLike(example object.Value) object.Value {
	template := e.graph.New(e.graph.Class(example.Type.Name))
	template.SetIfPresent("shapeTagCodecInfo", noShapeTagCodec)
	for _, field := range classFields {
		if template.Has(field) {
			template.Get(field).SetUint(example.Get(field).Uint())
		}
	}
	if trees := template.Find("boundingVolumeData"); trees.Valid() {
		e.graph.Import(trees, example.Get("boundingVolumeData"))
	}
	return template
}
