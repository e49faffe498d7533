package scene

import (
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func unitCube() geom.Mesh { return solids.Box(geom.Box{Max: geom.Splat(1)}) }

func TestPlacedShapes(t *testing.T) {
	cube := &Geometry{Kind: Box, Mesh: unitCube()}
	moved := &Shape{Geometry: cube, World: geom.Translation(geom.V(0, 0, 5))}
	mirrored := &Shape{Geometry: cube, World: geom.Scaling(geom.V(-2, 1, 1))}
	unknown := &Shape{World: geom.Translation(geom.Splat(99))}
	s := &Scene{Shapes: []*Shape{moved, unknown, mirrored}}

	if got, want := s.Bounds(), (geom.Box{Min: geom.V(-2, 0, 0), Max: geom.V(1, 1, 6)}); got != want {
		t.Errorf("bounds %v, want %v", got, want)
	}
	if got := s.Decoded(); !slices.Equal(got, []*Shape{moved, mirrored}) {
		t.Errorf("decoded %v", got)
	}
	if got := mirrored.WorldMesh().Volume(); got != 2 || cube.Volume() != 1 {
		t.Errorf("the mirrored cube has volume %v, and the shared one %v", got, cube.Volume())
	}
	if len(unknown.WorldMesh().Triangles) != 0 || !(&Scene{}).Bounds().Empty() {
		t.Error("nothing has a size")
	}
}

func TestSurfaceIndex(t *testing.T) {
	if plain, painted := (&Geometry{}).SurfaceIndex(1), (&Geometry{SurfaceOf: []uint32{2, 7}}).SurfaceIndex(1); plain != 0 || painted != 7 {
		t.Errorf("got %d and %d", plain, painted)
	}
}

func TestJointFramesFollowTheirBodies(t *testing.T) {
	quarterTurn := geom.Compose(geom.V(0, 0, 5), geom.Quat{0, 0, 1, 1}, geom.Splat(1))
	j := Joint{A: &Body{World: quarterTurn}, FrameA: geom.Translation(geom.V(1, 0, 0)), FrameB: geom.Translation(geom.V(7, 0, 0))}
	if a := j.WorldA(); a.T != geom.V(0, 1, 5) || a.X != geom.V(0, 1, 0) || j.WorldB() != j.FrameB {
		t.Errorf("got %v and %v", a, j.WorldB())
	}
}

func TestModelAxesStandAModelUpright(t *testing.T) {
	if got := ModelAxes(false).Point(geom.V(1, 2, 3)); got != geom.V(1, 3, -2) || ModelAxes(true) != geom.Identity() {
		t.Errorf("got %v, and raw axes %v", got, ModelAxes(true))
	}
	m := Model{Objects: []*Object{{Mesh: unitCube()}}}
	m.Transform(geom.Scaling(geom.V(1, 1, -3)))
	if o := m.Objects[0]; o.Volume() != 3 || o.Bounds().Min.Z != -3 {
		t.Errorf("volume %v within %v", o.Volume(), o.Bounds())
	}
}

func TestTransformLeavesTheNodesOfACopyAlone(t *testing.T) {
	parent := &ModelNode{World: geom.Identity()}
	child := &ModelNode{Parent: parent, World: geom.Identity()}
	model := Model{Nodes: []*ModelNode{parent, child}, Objects: []*Object{{Node: child}}}
	up := geom.Translation(geom.V(0, 0, 1))
	model.Transform(up)
	node := model.Objects[0].Node
	if node != model.Nodes[1] || node.Parent != model.Nodes[0] || node.World != up || child.World != geom.Identity() {
		t.Errorf("the object's node is %+v, and the copy's %+v", node, child)
	}
}
