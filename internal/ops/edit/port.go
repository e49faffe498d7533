package edit

import (
	"fmt"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/format"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// modelOf returns a collision file as the model that exporting it would give, and lists what a model can't hold.
func modelOf(d *document.Document, rawAxes bool, result *Result) (Model, error) {
	shapesOnly, _ := format.ByName("obj")
	if err := shapesOnly.Check(format.Source{Scene: d.Scene}); err != nil {
		return Model{}, fmt.Errorf("%s: %w", d.Path, err)
	}
	model := &scene.Model{}
	for _, s := range d.Scene.Shapes {
		if s.Geometry == nil {
			result.leaveBehind("%s, a %s, which can't be decoded", s.Name, s.Class)
			continue
		}
		if len(s.Geometry.Triangles) == 0 {
			continue
		}
		model.Objects = append(model.Objects, objectOf(s))
		if s.Filter != 0 {
			result.leaveBehind("collision filters: the donor's apply")
		}
	}
	model.Transform(scene.ModelAxes(rawAxes))
	listWhatIsNotGeometry(d, result)
	return Model{Model: model, Path: d.Path}, nil
}

// objectOf returns a decoded shape as the object that exporting it would give, on the file's axes.
func objectOf(s *scene.Shape) *scene.Object {
	o := &scene.Object{Name: s.Name, Mesh: s.WorldMesh(), MaterialOf: make([]uint32, len(s.Geometry.Triangles))}
	copy(o.MaterialOf, s.Geometry.SurfaceOf)
	for _, surface := range s.Surfaces {
		o.Materials = append(o.Materials, surface.Name())
	}
	return o
}

func listWhatIsNotGeometry(d *document.Document, result *Result) {
	if count := len(d.Scene.Bodies); count > 0 {
		result.leaveBehind("%s with mass, friction and name: the donor's settings apply", words.Count(count, "body"))
	}
	if count := len(d.Scene.Joints); count > 0 {
		result.leaveBehind("%s", words.Count(count, "joint"))
	}
	if count := len(d.Scene.Skeletons); count > 0 {
		result.leaveBehind("%s", words.Count(count, "skeleton"))
	}
	if root := d.File.Graph.Root.Type.Name; !strings.HasPrefix(root, "hk") {
		result.leaveBehind("the data of its %s: the donor's root applies", root)
	}
}
