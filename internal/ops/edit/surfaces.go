package edit

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/obb"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// surfacesOf returns the surface of each of a shape's triangles.
func surfacesOf(s *scene.Shape) []scene.Surface {
	surfaces := make([]scene.Surface, len(s.Geometry.Triangles))
	for i := range surfaces {
		surfaces[i] = s.Surfaces[s.Geometry.SurfaceIndex(i)]
	}
	return surfaces
}

// withoutFilter returns a surface as a convex shape can hold it.
func withoutFilter(s scene.Surface) scene.Surface { return scene.Surface{Value: s.Value} }

// areas sums up how much of some meshes has each surface.
type areas map[scene.Surface]float64

func (a areas) add(m geom.Mesh, triangle int, s scene.Surface) { a[s] += r3.Norm(m.Normal(triangle)) }

// largest returns the surface that covers most, or fallback when there is none.
func (a areas) largest(fallback scene.Surface) scene.Surface {
	best := fallback
	for i, s := range slices.SortedFunc(maps.Keys(a), scene.Surface.Compare) {
		if i == 0 || a[s] > a[best] {
			best = s
		}
	}
	return best
}

// mainSurface returns the surface that covers most of some shapes.
func mainSurface(shapes ...*scene.Shape) scene.Surface {
	covered := areas{}
	for _, s := range shapes {
		for i, surface := range surfacesOf(s) {
			covered.add(s.Geometry.Mesh, i, surface)
		}
	}
	return covered.largest(scene.Surface{})
}

func centroid(m geom.Mesh, triangle int) geom.Vec {
	a, b, c := m.Corners(triangle)
	return geom.Lerp(geom.Lerp(a, b, 0.5), c, 1.0/3)
}

// inheritance finds the surfaces that an old shape had where the triangles of a new mesh lie.
type inheritance struct {
	old      *reference
	surfaces []scene.Surface // of the old triangles
	mesh     geom.Mesh
	matched  []int // for each of the new mesh's vertices
	uniform  bool  // the old shape has one surface, so there is nothing to search for

	// Both are made when first needed.
	byFace map[face][]int
	search *obb.Tree
}

// complete returns a surface for each triangle, and counts those that stated none.
func (in *inheritance) complete(p paint) (surfaces []scene.Surface, inherited int) {
	in.uniform = len(in.surfaces) > 0 && !slices.ContainsFunc(in.surfaces, func(s scene.Surface) bool { return s != in.surfaces[0] })
	hasFilters := len(in.surfaces) > 0 && in.surfaces[0].HasFilter
	surfaces = make([]scene.Surface, len(in.mesh.Triangles))
	for i := range surfaces {
		switch s := p.stated(i); {
		case s == nil:
			surfaces[i] = in.at(i)
			inherited++
		case hasFilters && !s.HasFilter:
			surfaces[i] = in.at(i)
			surfaces[i].Value = s.Value
		default:
			surfaces[i] = *s
		}
	}
	return surfaces, inherited
}

// at gives a triangle that the old shape had its own surface, which matters on two-sided walls, and any other that of the nearest.
func (in *inheritance) at(triangle int) scene.Surface {
	if in.uniform {
		return in.surfaces[0]
	}
	if same, ok := in.takeSame(triangle); ok {
		return in.surfaces[same]
	}
	if in.search == nil {
		in.search = obb.New(in.old.mesh)
	}
	nearest := in.search.Nearest(centroid(in.mesh, triangle))
	if nearest < 0 {
		return scene.Surface{}
	}
	return in.surfaces[nearest]
}

// takeSame returns an old triangle with the same corners. Each is given out once, since a file can have several in one place.
func (in *inheritance) takeSame(triangle int) (old int, ok bool) {
	f, ok := in.old.faceOf(in.mesh.Triangles[triangle], in.matched)
	if !ok {
		return 0, false
	}
	if in.byFace == nil {
		in.byFace = map[face][]int{}
		for i, t := range in.old.mesh.Triangles {
			own, _ := in.old.faceOf(t, nil)
			in.byFace[own] = append(in.byFace[own], i)
		}
	}
	waiting := in.byFace[f]
	if len(waiting) == 0 {
		return 0, false
	}
	in.byFace[f] = waiting[1:]
	return waiting[0], true
}
