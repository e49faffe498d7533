package scenetest

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// All returns one of each scene in this package, by name.
func All() map[string]*scene.Scene {
	return map[string]*scene.Scene{
		"cart": Cart(geom.Identity()), "far cart": Cart(At(5000.3, -3000.7, 40).Mul(Turn(geom.V(0.1, 0, 1), 33))),
		"terrain": Terrain(12), "placements": Placements(geom.Identity()), "far placements": Placements(At(-4000.1, 5000.2, 70)),
		"coincident": Coincident(), "skeleton": Skeleton(), "empty": New(),
	}
}

// Cart returns a vehicle of two bodies and seven shapes, with a hinge between the bodies and a joint to the world.
func Cart(place geom.Affine) *scene.Scene {
	wheel := Cylinder(0.4, 0.25)
	onSide := Turn(geom.V(1, 0, 0), 90)
	s := New(
		Body("chassis", place.Mul(At(0, 0, 0.7)),
			Shape(Box(3.6, 1.6, 0.6), geom.Identity(), 0),
			Shape(Box(1.7, 1.4, 0.6), At(-0.3, 0, 0.6), 1),
			Group(At(0, 0, -0.3),
				Shape(wheel, At(1.1, 0.8, 0).Mul(onSide), 2), Shape(wheel, At(1.1, -0.8, 0).Mul(onSide), 2),
				Shape(wheel, At(-1.1, 0.8, 0).Mul(onSide), 2), Shape(wheel, At(-1.1, -0.8, 0).Mul(onSide), 2))),
		Body("left door", place.Mul(At(0.5, -0.8, 0.9)).Mul(Turn(geom.V(0, 0, 1), 40)),
			Shape(Box(1, 0.08, 0.9), At(-0.5, 0, 0), 3)))
	chassis := s.Bodies[0]
	door := s.Bodies[1]
	hinge := Turn(geom.V(0, 1, 0), -90)
	s.Joints = []*scene.Joint{
		{
			Name: "hinge", Kind: "limited hinge", A: door, B: chassis, HasFrames: true,
			FrameA: hinge, FrameB: chassis.World.Inverse().Mul(door.World).Mul(hinge),
			Limits: []scene.Limit{{Name: "angle", Min: -0.25, Max: 1.25}},
		},
		{Number: 1, Kind: "ball and socket", B: chassis, HasFrames: true, FrameA: chassis.World.Mul(At(2, 0, 0)), FrameB: At(2, 0, 0)},
		{Number: 2, Kind: "hkpWheelConstraintData", A: door, B: chassis},
	}
	return s
}

// Terrain returns one mesh of 2·cells² triangles.
func Terrain(cells int) *scene.Scene { return New(Shape(Hills(cells), geom.Identity(), 4, 5, 6)) }

// Placements returns boxes that are nested, rotated, mirrored, stretched, sheared and flattened, and a shape that was not decoded.
func Placements(place geom.Affine) *scene.Scene {
	box := Box(1, 2, 3)
	tilt := Turn(geom.V(1, 2, 3), 50)
	transforms := []geom.Affine{
		tilt,
		Turn(geom.V(1, 0.01, 0), 179.9),
		geom.Scaling(geom.V(1, -1, 1)),
		tilt.Mul(geom.Scaling(geom.V(2, 0.5, -1.5))),
		geom.Scaling(geom.V(3, 1, 0.25)).Mul(tilt),
		{X: geom.V(1.001, 0.002, 0), Y: geom.V(0, 0.999, 0), Z: geom.V(-0.001, 0, 1)},
		tilt.Mul(geom.Scaling(geom.V(1, 1e-6, 1))),
		geom.Scaling(geom.V(1, 1, 0)),
	}
	var bodies []*scene.Node
	for i, outer := range transforms {
		group := Group(outer)
		for k, inner := range transforms {
			group.Children = append(group.Children, Shape(box, At(float64(k), 0.3, -0.7).Mul(inner), uint64(k)))
		}
		bodies = append(bodies, Body("", place.Mul(At(0, 6*float64(i), 0)).Mul(tilt), group))
	}
	return New(append(bodies, Shape(nil, place))...)
}

// Coincident returns a mesh with triangles on the same vertices, one that repeats a vertex, and a vertex that none uses.
func Coincident() *scene.Scene {
	g := &scene.Geometry{Kind: scene.Mesh, SurfaceOf: []uint32{0, 0, 1, 0, 1}}
	g.Vertices = []geom.Vec{geom.V(0, 0, 0), geom.V(2, 0, 0), geom.V(0, 0, 2), geom.V(2, 0, 2), geom.V(1, 0, 1)}
	g.Triangles = [][3]uint32{{0, 1, 2}, {2, 1, 0}, {1, 3, 2}, {1, 2, 0}, {3, 3, 1}}
	s := New(Shape(g, geom.Identity(), 7, 7))
	s.Shapes[0].Surfaces[1] = scene.Surface{Value: 7, Filter: 9, HasFilter: true}
	return s
}

// Skeleton returns a stick figure without shapes.
func Skeleton() *scene.Scene {
	skeleton := &scene.Skeleton{Name: "figure"}
	add := func(name string, parent int, local geom.Affine) int {
		bone := scene.Bone{Name: name, Parent: parent, World: local}
		bone.Translation, bone.Rotation, bone.Scale = local.Decompose()
		if parent >= 0 {
			bone.World = skeleton.Bones[parent].World.Mul(local)
		}
		skeleton.Bones = append(skeleton.Bones, bone)
		return len(skeleton.Bones) - 1
	}
	pelvis := add("Pelvis", -1, At(0, 0, 1))
	chest := add("Chest", pelvis, At(0, 0, 0.45))
	add("Head", chest, At(0, 0, 0.25))
	for i, side := range []string{"L ", "R "} {
		out := float64(1 - 2*i)
		arm := add(side+"Arm", chest, At(0.2*out, 0, 0).Mul(Turn(geom.V(0, 1, 0), 50*out)))
		add(side+"Hand", arm, At(0.55*out, 0, 0))
		leg := add(side+"Leg", pelvis, At(0.12*out, 0, -0.05))
		add(side+"Foot", leg, At(0.05*out, 0, -0.9))
	}
	add("Prop", -1, At(0.5, 0, 0))
	return &scene.Scene{Skeletons: []*scene.Skeleton{skeleton}}
}
