package edit

import (
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// nameAfterShapes gives the objects of a game's render model, which the user can't rename, the names of shapes. An object
// stands for the body of its name. Where the file has at most one body, all objects together stand for that.
func (r *Result) nameAfterShapes(objects []*scene.Object, s *scene.Scene) []*scene.Object {
	shapes := s.Decoded()
	if len(s.Bodies) <= 1 && len(shapes) > 0 {
		return []*scene.Object{r.inPlaceOf(shapes, objects...)}
	}
	named := slices.Clone(objects)
	for i, object := range objects {
		ofBody := slices.DeleteFunc(slices.Clone(shapes), func(shape *scene.Shape) bool {
			return shape.Body == nil || !strings.EqualFold(shape.Body.Name, object.Name)
		})
		if len(ofBody) > 0 {
			named[i] = r.inPlaceOf(ofBody, object)
		}
	}
	return named
}

// inPlaceOf joins objects into one that is named after the first mesh among some shapes, or else the first of them.
func (r *Result) inPlaceOf(shapes []*scene.Shape, objects ...*scene.Object) *scene.Object {
	firstMesh := slices.IndexFunc(shapes, func(shape *scene.Shape) bool { return shape.Geometry.Kind == scene.Mesh })
	joined := &scene.Object{Name: shapes[max(firstMesh, 0)].Name}
	var names []string
	for _, object := range objects {
		names = append(names, object.Name)
		joined.Append(object.Mesh)
		for _, material := range object.MaterialOf {
			joined.MaterialOf = append(joined.MaterialOf, uint32(len(joined.Materials))+material)
		}
		joined.Materials = append(joined.Materials, object.Materials...)
	}
	if len(shapes) > 1 {
		r.warn("%s, one of %d shapes that could be meant, is replaced by the render model's %s; to choose, export the model and name its objects",
			joined.Name, len(shapes), words.List(names))
	}
	return joined
}
