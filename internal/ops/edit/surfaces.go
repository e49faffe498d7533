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

// completed returns the stated surfaces, with a fallback where there is none.
func completed(stated []*scene.Surface, fallback scene.Surface) []scene.Surface {
	surfaces := make([]scene.Surface, len(stated))
	for i, s := range stated {
		surfaces[i] = fallback
		if s != nil {
			surfaces[i] = *s
		}
	}
	return surfaces
}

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

func statedAreas(m geom.Mesh, stated []*scene.Surface) areas {
	covered := areas{}
	for i, s := range stated {
		if s != nil {
			covered.add(m, i, *s)
		}
	}
	return covered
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

	// Both are made when first needed.
	byFace map[face][]int
	search *bvh.Surface
}

// complete returns a surface for each triangle, and counts those that stated none.
func (in *inheritance) complete(stated []*scene.Surface) (surfaces []scene.Surface, inherited int) {
	hasFilters := len(in.surfaces) > 0 && in.surfaces[0].HasFilter
	surfaces = make([]scene.Surface, len(stated))
	for i, s := range stated {
		switch {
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
	if same, ok := in.takeSame(triangle); ok {
		return in.surfaces[same]
	}
	if in.search == nil {
		in.search = bvh.NewSurface(in.old.mesh)
	}
	nearest, _, _ := in.search.Nearest(centroid(in.mesh, triangle))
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
