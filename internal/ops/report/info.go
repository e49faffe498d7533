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

func (c *Counts) of(kind scene.Kind) *int {
	return [...]*int{&c.Mesh, &c.Hull, &c.Box, &c.Sphere, &c.Capsule, &c.Cylinder}[slices.Index(scene.Kinds, kind)]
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

// Node is a body, a container or a shape.
type Node struct {
	Name     string `json:"name"`
	Class    string `json:"class"`
	Body     *Body  `json:"body,omitempty"`
	Shape    *Shape `json:"shape,omitempty"`
	Children []Node `json:"children,omitempty"`
}

// Body holds a body's settings. One that the file doesn't state is left out.
type Body struct {
	Number      int        `json:"number"`
	Name        string     `json:"name"`
	Motion      string     `json:"motion"`
	Position    [3]float64 `json:"position"`
	Filter      uint32     `json:"filter"`
	Mass        *float64   `json:"mass,omitempty"`
	Friction    *float64   `json:"friction,omitempty"`
	Restitution *float64   `json:"restitution,omitempty"`
}

// Shape describes one placed shape. Its kind is "unsupported" when it can't be decoded.
type Shape struct {
	Number       int      `json:"number"`
	Kind         string   `json:"kind"`
	Vertices     int      `json:"vertices"`
	Triangles    int      `json:"triangles"`
	ConvexRadius float64  `json:"convexRadius"`
	Bounds       *Bounds  `json:"bounds,omitempty"`
	Surfaces     []string `json:"surfaces"`
	Mesh         *Mesh    `json:"mesh,omitempty"`
}

// Mesh describes how a compressed mesh is stored.
type Mesh struct {
	QuantisationStep  float64 `json:"quantisationStep"`
	Sections          int     `json:"sections"`
	SharedVertices    int     `json:"sharedVertices"`
	DeadPrimitives    int     `json:"deadPrimitives"`
	ConvexPieces      int     `json:"convexPieces"`
	ConnectivityLinks int     `json:"connectivityLinks"`
}

// Describe returns the report on one file.
func Describe(d *document.Document) *Info {
	f := d.File
	info := &Info{
		File: d.Path, Game: d.Game(), Wrapper: f.Wrapper.Name(), Kind: f.Wrapper.Kind(), Container: string(f.Kind()),
		HavokVersion: f.Version, RootClass: f.Graph.Root.Type.Name, Types: Types{d.Types.Source, d.Types.Compendium.Path, d.Types.Unrecognised},
		Counts: Count(d.Scene), Bounds: boundsOf(d.Scene.Bounds()), Surfaces: surfacesOf(d.Scene), Tree: nodesOf(d, d.Scene.Roots),
		Companions: []string{}, Warnings: append([]string{}, d.Warnings...),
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

// Count counts a scene's bodies, shapes and mesh triangles.
func Count(s *scene.Scene) Counts {
	counts := Counts{Bodies: len(s.Bodies)}
	for _, shape := range s.Shapes {
		if shape.Geometry == nil {
			counts.Unsupported++
			continue
		}
		if *counts.of(shape.Geometry.Kind)++; shape.Geometry.Kind == scene.Mesh {
			counts.Triangles += len(shape.Geometry.Triangles)
		}
	}
	return counts
}

func point(v geom.Vec) [3]float64 {
	// Adding zero turns -0 into 0.
	return [3]float64{words.Shortest(v.X) + 0, words.Shortest(v.Y) + 0, words.Shortest(v.Z) + 0}
}

func boundsOf(b geom.Box) *Bounds {
	if b.Empty() || !geom.Finite(b.Min) || !geom.Finite(b.Max) {
		return nil
	}
	return &Bounds{point(b.Min), point(b.Max)}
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

func nodesOf(d *document.Document, nodes []*scene.Node) []Node {
	described := make([]Node, len(nodes))
	for i, n := range nodes {
		described[i] = Node{Name: n.Name, Class: n.Class, Children: nodesOf(d, n.Children)}
		if b := n.Body; b != nil {
			described[i].Body = &Body{b.Number, b.Name, string(b.Motion), point(b.World.T), b.Filter, b.Mass, b.Friction, b.Restitution}
		}
		if n.Shape != nil {
			described[i].Shape = shapeOf(d, n.Shape)
		}
	}
	return described
}

func shapeOf(d *document.Document, s *scene.Shape) *Shape {
	described := &Shape{Number: s.Number, Kind: "unsupported", Bounds: boundsOf(s.Bounds()), Surfaces: []string{}}
	g := s.Geometry
	if g == nil {
		return described
	}
	described.Kind, described.Vertices, described.Triangles, described.ConvexRadius = string(g.Kind), len(g.Vertices), len(g.Triangles), words.Shortest(g.Radius)
	for _, surface := range slices.SortedFunc(slices.Values(s.Surfaces), scene.Surface.Compare) {
		described.Surfaces = append(described.Surfaces, surface.Name())
	}
	if g.Kind == scene.Mesh {
		c := d.World.Shapes.MeshCounts(d.World.Shapes.Leaves[s.Number])
		described.Mesh = &Mesh{0, c.Sections, c.SharedVertices, c.DeadPrimitives, c.ConvexPieces, c.ConnectivityLinks}
		if geom.Finite(geom.Splat(g.Step)) {
			described.Mesh.QuantisationStep = words.Shortest(g.Step)
		}
	}
	return described
}
