package edit_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestANameChoosesAKindOnlyWhereItFits(t *testing.T) {
	rod := primitive.Cylinder{B: geom.V(0, 0, 4), Radius: 1.5}.Mesh()
	const sideTriangles = 32
	pipe := geom.Mesh{Vertices: rod.Vertices, Triangles: rod.Triangles[:sideTriangles]}
	cube := solids.Box(geom.BoxOf(geom.Vec{}, geom.Splat(1)))
	b := fixture.New(fixture.WatchDogs)
	static := documenttest.Parse(t, b.Static(b.HkpZoo()))
	moving := crate(t, fixture.WatchDogs)
	for _, c := range []struct {
		name    string
		mesh    geom.Mesh
		donor   *document.Document
		want    scene.Kind
		warning string
	}{
		{name: "Cylinder", mesh: pipe, donor: static, want: scene.Mesh},
		{name: "Pipe_Cylinder.002", mesh: pipe, donor: static, want: scene.Mesh},
		{name: "Sphere", mesh: cube, donor: static, want: scene.Mesh},
		{name: "drain_cylinder", mesh: pipe, donor: static, want: scene.Mesh},
		{name: "Cylinder.001", mesh: rod, donor: static, want: scene.Cylinder},
		{name: "lid_box_Cube", mesh: cube, donor: static, want: scene.Box},
		{name: "cylinder_0", mesh: pipe, donor: static, want: scene.Cylinder},
		{name: "ship_hull", mesh: pipe, donor: static, want: scene.Hull, warning: "its name made it a hull, which lies up to 1."},
		{name: "Mesh_0", mesh: cube, donor: moving, want: scene.Hull},
		{name: "Arch_Mesh", mesh: cube, donor: moving, want: scene.Hull},
		{name: "wire mesh", mesh: cube, donor: moving, want: scene.Hull},
		{name: "mesh_3", mesh: cube, donor: moving, want: scene.Mesh, warning: "on a moving body"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := build(t, from(object(c.name, "", c.mesh)), c.donor, buildOptions(""))
			if got := kinds(r.Document); !slices.Equal(got, []scene.Kind{c.want}) {
				t.Errorf("got %q", summary(r))
			}
			if c.warning == "" {
				noWarnings(t, r)
			} else {
				mentions(t, warningsOf(r), c.warning)
			}
		})
	}
}

func TestHullsInANameDecomposesInPlace(t *testing.T) {
	for _, data := range [][]byte{fixture.Car(), fixture.Puppet(fixture.WatchDogs2), fixture.Bench(fixture.WatchDogs2)} {
		d := documenttest.Parse(t, data)
		m := exported(t, d, "glb")
		old := named(t, m, 1)
		stairs := solids.Staircase(8)
		stairs = stairs.Transformed(geom.Scaling(geom.Splat(old.Bounds().Diagonal() / stairs.Bounds().Diagonal())))
		*old = *object("hulls_1_stairs", "", stairs)
		o := defaults
		o.MaxHulls = 4
		r := injectWith(t, d, m, o, false)
		onlyChange(t, r, "is 4 hulls")
		body := r.Document.Scene.Shapes[1].Body
		filled := geom.EmptyBox()
		for _, s := range r.Document.Scene.Shapes {
			isOld := slices.ContainsFunc(d.Scene.Shapes, func(was *scene.Shape) bool { return was.Bounds() == s.Bounds() })
			if isOld {
				continue
			}
			filled = filled.Union(s.Bounds())
			if s.Geometry.Kind != scene.Hull || s.Body != body || s.Surfaces[0] != d.Scene.Shapes[1].Surfaces[0] {
				t.Errorf("%s has %v", s.Name, s.Surfaces)
			}
		}
		off := max(filled.Overhang(stairs.Bounds()), stairs.Bounds().Overhang(filled))
		if len(r.Document.Scene.Shapes) != len(d.Scene.Shapes)+3 || !(off < 0.01) {
			t.Errorf("got %v, whose bounds are %g m off", names(r.Document), off)
		}
	}
}

// lengthAndWidth measures a round shape along a unit axis and across it.
func lengthAndWidth(m geom.Mesh, axis geom.Vec) (length, width float64) {
	centre := primitive.PrincipalAxes(m.Welded().Vertices).T
	for _, v := range m.Vertices {
		length = max(length, 2*math.Abs(r3.Dot(r3.Sub(v, centre), axis)))
		width = max(width, 2*r3.Norm(r3.Cross(r3.Sub(v, centre), axis)))
	}
	return length, width
}

// staysRoundWhenStretched makes a file's capsules and cylinders longer, and then thicker. It returns how many it has.
func staysRoundWhenStretched(t *testing.T, d *document.Document) (count int) {
	for _, scale := range []geom.Vec{geom.V(1, 1, 1.2), geom.V(1.1, 1.1, 1)} {
		m := exported(t, d, "glb")
		axes := map[int]geom.Vec{}
		for _, s := range d.Scene.Decoded() {
			if kind := s.Geometry.Kind; kind != scene.Capsule && kind != scene.Cylinder {
				continue
			}
			// The first 16 vertices are a ring around the axis.
			vertices := s.WorldMesh().Vertices
			axis := r3.Unit(r3.Cross(r3.Sub(vertices[4], vertices[0]), r3.Sub(vertices[8], vertices[0])))
			u, v := geom.Perpendiculars(axis)
			along := geom.Affine{X: u, Y: v, Z: axis}
			transform(named(t, m, s.Number), along.Mul(geom.Scaling(scale)).Mul(along.Inverse()))
			axes[s.Number] = axis
		}
		count = len(axes)
		r := inject(t, d, m, false)
		for number, axis := range axes {
			s := r.Document.Scene.Shapes[number]
			length, width := lengthAndWidth(s.WorldMesh(), axis)
			wantLength, wantWidth := lengthAndWidth(named(t, m, number).Mesh, axis)
			if s.Name != d.Scene.Shapes[number].Name || math.Abs(width-wantWidth) > 0.002 || math.Abs(length-max(wantLength, min(wantWidth, length))) > 0.002 {
				t.Errorf("scaled by %v, %s measures %g by %g, want %g by %g", scale, s.Name, length, width, wantLength, wantWidth)
			}
		}
	}
	return count
}

func TestStretchedCapsulesAndCylindersKeepTheirKind(t *testing.T) {
	for _, data := range [][]byte{fixture.Car(), fixture.Puppet(fixture.WatchDogs2)} {
		if staysRoundWhenStretched(t, documenttest.Parse(t, data)) == 0 {
			t.Error("the file has no round shape")
		}
	}
	for _, name := range []string{"real/fallout4/deathclaw_fo4_2.hkx", "real/fallout76/deathclaw_fo76.hkx"} {
		t.Run(name, func(t *testing.T) {
			if staysRoundWhenStretched(t, documenttest.Sample(t, name)) == 0 {
				t.Error("the file has no round shape")
			}
		})
	}
}
