package document_test

import (
	"fmt"
	"io"
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/report"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func BenchmarkRefusal(b *testing.B) {
	refuse := func(name, version string, root func(*fixture.Builder) object.Value) {
		b.Run(name, func(b *testing.B) {
			data := excess(version, root)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := document.Parse(input.Alone(name), data, nil); err == nil {
					b.Fatal("it opened")
				}
			}
		})
	}
	for _, c := range excesses {
		refuse(c.name, c.version, c.root)
	}
	for _, version := range []string{fixture.WatchDogs, fixture.WatchDogs2} {
		refuse("too many objects in "+version, version, func(f *fixture.Builder) object.Value { return manyObjects(f, limit.Items) })
	}
	refuse("too many bodies", fixture.WatchDogs2, func(f *fixture.Builder) object.Value {
		system := f.Object("hknpPhysicsSystemData", nil)
		system.Get("bodyCinfos").Reset(limit.PlacedShapes + 1)
		return system
	})
	refuse("too many shapes among the most objects", fixture.WatchDogs, func(f *fixture.Builder) object.Value {
		return holderOf(f, twins(f.Object("hkpBoxShape", nil), limit.Items-10))
	})
}

func manyObjects(f *fixture.Builder, n int) object.Value {
	return holderOf(f, twins(f.Object("nomadExtraShapes", nil), n))
}

func terrain(f *fixture.Builder, triangles int) object.Value {
	return f.Mesh(scenetest.Hills(int(math.Sqrt(float64(triangles) / 2))).Mesh)
}

func inARow(f *fixture.Builder, s object.Value, n int) object.Value {
	children := make([]fixture.Child, n)
	for i := range children {
		children[i] = fixture.Child{Shape: s, At: fixture.Turn(geom.V(0, 0, 1), float64(i), geom.V(float64(i), 0, 0))}
	}
	return f.Compound(children...)
}

var growing = []struct {
	name, version string
	small         int
	root          func(f *fixture.Builder, n int) object.Value
}{
	{"packfile objects", fixture.WatchDogs, 20_000, manyObjects},
	{"tagfile objects", fixture.WatchDogs2, 20_000, manyObjects},
	{"bodies", fixture.WatchDogs, 2_000, func(f *fixture.Builder, n int) object.Value {
		bodies := make([]fixture.Body, n)
		hinges := make([]fixture.Hinge, n-1)
		for i, hull := range twins(smallHull(f), n) {
			bodies[i] = fixture.Body{Name: fmt.Sprint("part", i), Shape: hull, Mass: 1}
		}
		for i := range hinges {
			hinges[i] = fixture.Hinge{Child: i + 1, Parent: i}
		}
		return f.System(bodies, hinges)
	}},
	{"placed hulls", fixture.WatchDogs2, 3_000, func(f *fixture.Builder, n int) object.Value { return inARow(f, smallHull(f), n) }},
	{"triangles", fixture.Legion, 50_000, terrain},
	{"placements of a mesh", fixture.WatchDogs2, 20, func(f *fixture.Builder, n int) object.Value { return inARow(f, terrain(f, 20_000), n) }},
	{"lists above 200 meshes", fixture.WatchDogs, 6, func(f *fixture.Builder, n int) object.Value {
		s := inARow(f, terrain(f, 20_000), 200)
		for range n - 1 {
			s = bareList(f, s)
			fixture.SetRows(s.Get("aabbHalfExtents"), geom.Splat(1e4))
			s.Get("enabledChildren").Index(0).SetInt(1)
		}
		return s
	}},
}

// BenchmarkGrowth shows that ten times the input costs about ten times the time and memory.
func BenchmarkGrowth(b *testing.B) {
	for _, c := range growing {
		for _, n := range []int{c.small, 10 * c.small} {
			b.Run(fmt.Sprint(n, " ", c.name), func(b *testing.B) {
				benchmarkUses(b, excess(c.version, func(f *fixture.Builder) object.Value { return c.root(f, n) }))
			})
		}
	}
}

func benchmarkUses(b *testing.B, data []byte) {
	var d *document.Document
	open := func() (err error) {
		d, err = document.Parse(input.Alone(""), data, nil)
		return err
	}
	if err := open(); err != nil {
		b.Fatal(err)
	}
	run := func(name string, work func() error) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := work(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("open", open)
	run("verify", func() error {
		if findings, _ := d.Verify(); len(findings) > 0 {
			return fmt.Errorf("%s", findings[0])
		}
		return nil
	})
	run("info", func() error {
		_, err := io.WriteString(io.Discard, report.Describe(d).Text())
		return err
	})
	run("export", func() error {
		_, err := gltf.Encode(d.Scene, false)
		return err
	})
}
