package edit

import (
	"maps"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// statedSurfaces returns the surface that each triangle's material names, or nil where it names none.
func statedSurfaces(o *scene.Object, parse func(material string) (scene.Surface, bool)) []*scene.Surface {
	byMaterial := make([]*scene.Surface, len(o.Materials))
	for i, name := range o.Materials {
		if s, ok := parse(name); ok {
			byMaterial[i] = &s
		}
	}
	stated := make([]*scene.Surface, len(o.Triangles))
	for i := range o.MaterialOf {
		stated[i] = byMaterial[o.MaterialOf[i]]
	}
	return stated
}

// surfacesOf returns the surface of each of a shape's triangles.
func surfacesOf(s *scene.Shape) []scene.Surface {
	surfaces := make([]scene.Surface, len(s.Geometry.Triangles))
	for i := range surfaces {
		surfaces[i] = s.Surfaces[s.Geometry.SurfaceIndex(i)]
	}
	return surfaces
}

// areas sums up how much of some meshes has each surface.
type areas map[scene.Surface]float64

func (a areas) add(m geom.Mesh, triangle int, s scene.Surface) { a[s] += r3.Norm(m.Normal(triangle)) }

// largest returns the surface that covers most, or fallback when there is none.
func (a areas) largest(fallback scene.Surface) scene.Surface {
	for i, s := range slices.SortedFunc(maps.Keys(a), scene.Surface.Compare) {
		if i == 0 || a[s] > a[fallback] {
			fallback = s
		}
	}
	return fallback
}

func statedAreas(m geom.Mesh, stated []*scene.Surface) areas {
	covered := areas{}
	for i, s := range stated {
		if s != nil {
			covered.add(m, i, *s)
		}
	}
	return covered
}

// inheritSurfaces completes the surfaces of a mesh's triangles from the old shape's, and counts those that stated none.
// A triangle that the old shape had takes its own, which matters on two-sided walls, and any other that of the nearest.
func inheritSurfaces(m geom.Mesh, stated []*scene.Surface, matched []int, old *reference, own []scene.Surface) (surfaces []scene.Surface, inherited int) {
	var byFace map[face][]int
	var search *bvh.Surface
	origin := func(triangle int) scene.Surface {
		if search == nil {
			search, byFace = bvh.NewSurface(old.Mesh), map[face][]int{}
			for i, t := range old.Triangles {
				f, _ := old.faceOf(t, nil)
				byFace[f] = append(byFace[f], i)
			}
		}
		if f, ok := old.faceOf(m.Triangles[triangle], matched); ok && len(byFace[f]) > 0 {
			same := byFace[f][0]
			byFace[f] = byFace[f][1:]
			return own[same]
		}
		a, b, c := m.Corners(triangle)
		if nearest, _, _ := search.Nearest(geom.Lerp(geom.Lerp(a, b, 0.5), c, 1.0/3)); nearest >= 0 {
			return own[nearest]
		}
		return scene.Surface{}
	}
	hasFilters := len(own) > 0 && own[0].HasFilter
	surfaces = make([]scene.Surface, len(stated))
	for i, s := range stated {
		switch {
		case s == nil:
			surfaces[i] = origin(i)
			inherited++
		case hasFilters && !s.HasFilter:
			surfaces[i] = origin(i)
			surfaces[i].Value = s.Value
		default:
			surfaces[i] = *s
		}
	}
	return surfaces, inherited
}
