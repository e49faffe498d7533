package report

import (
	"cmp"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// Counts counts a shape once for each placement. Triangles are those of meshes.
type Counts struct {
	Bodies      int `json:"bodies"`
	Mesh        int `json:"mesh"`
	Hull        int `json:"hull"`
	Box         int `json:"box"`
	Sphere      int `json:"sphere"`
	Capsule     int `json:"capsule"`
	Cylinder    int `json:"cylinder"`
	Unsupported int `json:"unsupported"`
	Triangles   int `json:"triangles"`
}

// Count counts a scene's bodies, shapes and mesh triangles.
func Count(s *scene.Scene) Counts {
	counts := Counts{Bodies: len(s.Bodies)}
	for _, shape := range s.Shapes {
		if shape.Geometry == nil {
			counts.Unsupported++
			continue
		}
		*counts.of(shape.Geometry.Kind)++
		if shape.Geometry.Kind == scene.Mesh {
			counts.Triangles += len(shape.Geometry.Triangles)
		}
	}
	return counts
}

func (c *Counts) of(kind scene.Kind) *int {
	switch kind {
	case scene.Mesh:
		return &c.Mesh
	case scene.Hull:
		return &c.Hull
	case scene.Box:
		return &c.Box
	case scene.Sphere:
		return &c.Sphere
	case scene.Capsule:
		return &c.Capsule
	case scene.Cylinder:
		return &c.Cylinder
	}
	return &c.Unsupported
}

func (c *Counts) add(more Counts) {
	c.Bodies += more.Bodies
	c.Unsupported += more.Unsupported
	c.Triangles += more.Triangles
	for _, kind := range scene.Kinds {
		*c.of(kind) += *more.of(kind)
	}
}

// String lists the counts that aren't zero.
func (c Counts) String() string {
	parts := []string{some(c.Bodies, "body")}
	for _, kind := range scene.Kinds {
		parts = append(parts, some(*c.of(kind), string(kind)))
	}
	parts = append(parts, some(c.Unsupported, "undecoded shape"), some(c.Triangles, "mesh triangle"))
	return cmp.Or(join(parts...), "no bodies or shapes")
}
