package viewer

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// layout is where a scene's shapes lie. It leaves out those that a damaged file puts nowhere, so that the rest can be seen.
type layout struct {
	boxes    map[*scene.Shape]geom.Box // of the shapes that can be drawn
	drawn    []*scene.Shape
	warnings []string
}

func newLayout(s *scene.Scene) *layout {
	l := &layout{boxes: map[*scene.Shape]geom.Box{}}
	for _, shape := range s.Decoded() {
		if len(shape.Geometry.Triangles) == 0 {
			continue
		}
		box := shape.Bounds()
		if cornersOf(box) == nil || !shape.World.Finite() || slices.ContainsFunc(shape.Geometry.Vertices, notFinite) {
			l.warnings = append(l.warnings, shape.Name+" is not drawn: some of its coordinates are not numbers")
			continue
		}
		l.boxes[shape], l.drawn = box, append(l.drawn, shape)
	}
	return l
}

func notFinite(v geom.Vec) bool { return !geom.Finite(v) }

// surface indexes every triangle that is drawn. It is nil when there is none.
func (l *layout) surface() *bvh.Surface {
	if len(l.drawn) == 0 {
		return nil
	}
	var all geom.Mesh
	for _, shape := range l.drawn {
		all.Append(shape.WorldMesh())
	}
	return bvh.NewSurface(all)
}
