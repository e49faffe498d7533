package report

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// unsupported is the kind of a shape that can't be decoded.
const unsupported = "unsupported"

// Node is a body, a compound or a shape.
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

func nodesOf(d *document.Document, nodes []*scene.Node) []Node {
	described := make([]Node, len(nodes))
	for i, n := range nodes {
		described[i] = Node{Name: n.Name, Class: n.Class, Children: nodesOf(d, n.Children)}
		if n.Body != nil {
			described[i].Body = bodyOf(n.Body)
		}
		if n.Shape != nil {
			described[i].Shape = shapeOf(d, n.Shape)
		}
	}
	return described
}

func bodyOf(b *scene.Body) *Body {
	return &Body{
		Number:      b.Number,
		Name:        b.Name,
		Motion:      string(b.Motion),
		Position:    point(b.World.T),
		Filter:      b.Filter,
		Mass:        b.Mass,
		Friction:    b.Friction,
		Restitution: b.Restitution,
	}
}

func shapeOf(d *document.Document, s *scene.Shape) *Shape {
	described := &Shape{Number: s.Number, Kind: unsupported, Bounds: boundsOf(s.Bounds()), Surfaces: []string{}}
	g := s.Geometry
	if g == nil {
		return described
	}
	described.Kind = string(g.Kind)
	described.Vertices = len(g.Vertices)
	described.Triangles = len(g.Triangles)
	described.ConvexRadius = words.Shortest(g.Radius)
	for _, surface := range slices.SortedFunc(slices.Values(s.Surfaces), scene.Surface.Compare) {
		described.Surfaces = append(described.Surfaces, surface.Name())
	}
	if g.Kind == scene.Mesh {
		described.Mesh = meshOf(d, s)
	}
	return described
}

func meshOf(d *document.Document, s *scene.Shape) *Mesh {
	shapes := d.World.Shapes
	counts := shapes.MeshCounts(shapes.Leaves[s.Number])
	mesh := &Mesh{
		Sections:          counts.Sections,
		SharedVertices:    counts.SharedVertices,
		DeadPrimitives:    counts.DeadPrimitives,
		ConvexPieces:      counts.ConvexPieces,
		ConnectivityLinks: counts.ConnectivityLinks,
	}
	if geom.Finite(geom.Splat(s.Geometry.Step)) {
		mesh.QuantisationStep = words.Shortest(s.Geometry.Step)
	}
	return mesh
}
