package scene

import (
	"cmp"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// Materials gives surfaces the names of a model's materials.
type Materials map[Surface]string

// Name returns the name of a surface's material in an export.
func (m Materials) Name(surface Surface) string { return cmp.Or(m[surface], surface.Name()) }

// Scene returns the model as a scene, so that it can be exported: a mesh for each object that has triangles,
// with the model's own names for objects and materials.
func (m *Model) Scene() *Scene {
	s := &Scene{Materials: Materials{}}
	surfaces := map[string]Surface{}
	for _, object := range m.Objects {
		if len(object.Triangles) == 0 {
			continue
		}
		shape := &Shape{
			Number:   len(s.Shapes),
			Name:     words.Printable(cmp.Or(object.Name, "object")),
			World:    geom.Identity(),
			Geometry: &Geometry{Kind: Mesh, Mesh: object.Mesh, SurfaceOf: object.MaterialOf},
		}
		for _, material := range object.Materials {
			if _, known := surfaces[material]; !known {
				// The number only picks a colour.
				surfaces[material] = Surface{Value: uint64(len(surfaces))}
				s.Materials[surfaces[material]] = words.Printable(cmp.Or(material, "none"))
			}
			shape.Surfaces = append(shape.Surfaces, surfaces[material])
		}
		s.Shapes = append(s.Shapes, shape)
		s.Roots = append(s.Roots, &Node{Name: shape.Name, Local: geom.Identity(), Shape: shape})
	}
	return s
}
