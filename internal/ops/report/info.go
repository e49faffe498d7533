// Package report describes files for people and as JSON. JSON field names are a promise to users: add, never rename.
package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Info is what hkx info says of one file. Lengths are in metres, on the file's own axes.
type Info struct {
	File         string     `json:"file"`
	Archive      string     `json:"archive,omitempty"` // the .fat that it came from, within the game's data folder
	Game         string     `json:"game,omitempty"`
	Wrapper      string     `json:"wrapper"`
	Kind         string     `json:"kind,omitempty"`
	Container    string     `json:"container"`
	HavokVersion string     `json:"havokVersion"`
	RootClass    string     `json:"rootClass"`
	Types        Types      `json:"types"`
	Counts       Counts     `json:"counts"`
	MeshArea     float64    `json:"meshArea"`
	Bounds       *Bounds    `json:"bounds,omitempty"`
	Surfaces     []Surface  `json:"surfaces"`
	Tree         []Node     `json:"tree"`
	Joints       []Joint    `json:"joints"`
	Skeletons    []Skeleton `json:"skeletons"`
	Clips        []Clip     `json:"clips"`
	Variables    []Variable `json:"variables"`
	Companions   []string   `json:"companions"`
	Warnings     []string   `json:"warnings"`
}

// Types says where the class descriptions came from.
type Types struct {
	Source       string `json:"source"`
	Path         string `json:"path,omitempty"`
	Unrecognised int    `json:"unrecognised,omitempty"`
}

// Bounds is a box in the world.
type Bounds struct {
	Min [3]float64 `json:"min"`
	Max [3]float64 `json:"max"`
}

// Surface says how much has one surface.
type Surface struct {
	Name         string `json:"name"`
	Triangles    int    `json:"triangles"`
	ConvexShapes int    `json:"convexShapes"`
}

// Describe returns the report on one file.
func Describe(d *document.Document) *Info {
	f := d.File
	info := &Info{
		File:         d.Path,
		Archive:      d.Archive(),
		Game:         d.Game(),
		Wrapper:      f.Wrapper.Name(),
		Kind:         f.Wrapper.Kind(),
		Container:    string(f.Kind()),
		HavokVersion: f.Version,
		RootClass:    f.Graph.Root.Type.Name,
		Types:        Types{Source: d.Types.Source, Path: d.Types.Compendium.Path, Unrecognised: d.Types.Unrecognised},
		Counts:       Count(d.Scene),
		Bounds:       boundsOf(d.Scene.Bounds()),
		Surfaces:     surfacesOf(d.Scene),
		Tree:         nodesOf(d, d.Scene.Roots),
		Clips:        clipsOf(d.Scene),
		Companions:   []string{},
		Warnings:     append([]string{}, d.Warnings...),
	}
	for _, s := range d.Scene.Decoded() {
		if s.Geometry.Kind == scene.Mesh {
			info.MeshArea += s.WorldMesh().Area()
		}
	}
	for _, extension := range []string{document.CoverExtension, ".xbg"} {
		if companion, found := d.Companion(extension); found {
			info.Companions = append(info.Companions, companion.Path)
		}
	}
	info.describeRig(d.Scene)
	return info
}

func point(v geom.Vec) [3]float64 {
	// Adding zero turns -0 into 0.
	return [3]float64{words.Shortest(v.X) + 0, words.Shortest(v.Y) + 0, words.Shortest(v.Z) + 0}
}

func boundsOf(b geom.Box) *Bounds {
	if b.Empty() || !geom.Finite(b.Min) || !geom.Finite(b.Max) {
		return nil
	}
	return &Bounds{Min: point(b.Min), Max: point(b.Max)}
}

func surfacesOf(s *scene.Scene) []Surface {
	uses := map[scene.Surface]*Surface{}
	for _, shape := range s.Decoded() {
		rows := make([]*Surface, len(shape.Surfaces))
		for i, surface := range shape.Surfaces {
			rows[i] = cmp.Or(uses[surface], &Surface{Name: surface.Name()})
			uses[surface] = rows[i]
		}
		if shape.Geometry.Kind != scene.Mesh {
			rows[0].ConvexShapes++
			continue
		}
		for i := range shape.Geometry.Triangles {
			rows[shape.Geometry.SurfaceIndex(i)].Triangles++
		}
	}
	surfaces := []Surface{}
	for _, surface := range slices.SortedFunc(maps.Keys(uses), scene.Surface.Compare) {
		surfaces = append(surfaces, *uses[surface])
	}
	return surfaces
}
