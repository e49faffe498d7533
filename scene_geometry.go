package hkxkit

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Geometry is a shape's triangles in its own space. Several shapes may place it, each by its [Shape.World].
type Geometry struct {
	Vertices   [][3]float64
	Triangles  [][3]uint32 // counter-clockwise from outside, unless the placement mirrors them
	MaterialOf []uint32    // for each triangle, an index into Shape.Materials; nil means 0 throughout
	SectionOf  []uint16    // for each triangle of a mesh, the section that stores it
}

// Geometries returns a copy of each geometry that the file's shapes place, once.
func (f *File) Geometries() []Geometry {
	sources, _ := distinctGeometries(f.doc.Scene)
	var geometries []Geometry
	for _, source := range sources {
		geometries = append(geometries, Geometry{
			Vertices:   publicPoints(source.Vertices),
			Triangles:  slices.Clone(source.Triangles),
			MaterialOf: slices.Clone(source.SurfaceOf),
			SectionOf:  slices.Clone(source.SectionOf),
		})
	}
	return geometries
}

// distinctGeometries numbers the geometries in the order in which shapes first place them.
func distinctGeometries(s *scene.Scene) (geometries []*scene.Geometry, numbers map[*scene.Geometry]int) {
	numbers = map[*scene.Geometry]int{}
	for _, shape := range s.Decoded() {
		if _, seen := numbers[shape.Geometry]; !seen {
			numbers[shape.Geometry] = len(geometries)
			geometries = append(geometries, shape.Geometry)
		}
	}
	return geometries, numbers
}

// Bounds is a box along the axes.
type Bounds struct {
	Min, Max [3]float64
}

func publicBounds(box geom.Box) Bounds {
	return Bounds{Min: geom.Array(box.Min), Max: geom.Array(box.Max)}
}

// SearchTree is the tree of boxes through which the engine finds the parts of one placed mesh or compound.
type SearchTree struct {
	Node  string      // the name of the node that owns it
	World Frame       // from the boxes' space to the world
	Boxes []SearchBox // the placements of one shape share this slice
}

// SearchBox is one node of a [SearchTree], as the engine decodes it.
type SearchBox struct {
	Bounds Bounds
	Depth  int // 0 at the root
}

// SearchTrees returns a copy of the search trees that can be read.
func (f *File) SearchTrees() []SearchTree {
	var trees []SearchTree
	copies := map[*scene.TreeBox][]SearchBox{}
	for _, source := range f.doc.World.Shapes.Trees() {
		root := &source.Boxes[0]
		if copies[root] == nil {
			copies[root] = publicSearchBoxes(source.Boxes)
		}
		trees = append(trees, SearchTree{Node: source.Node, World: publicFrame(source.World), Boxes: copies[root]})
	}
	return trees
}

func publicSearchBoxes(sources []scene.TreeBox) []SearchBox {
	boxes := make([]SearchBox, len(sources))
	for i, source := range sources {
		boxes[i] = SearchBox{Bounds: publicBounds(source.Box), Depth: source.Depth}
	}
	return boxes
}
