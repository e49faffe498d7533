package viewer_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
	"github.com/hkxkit/hkxkit/internal/viewer"
)

func cube(edge float64) []byte { return cubeAt(edge, geom.Vec{}) }

func cubeAt(edge float64, center geom.Vec) []byte {
	b := fixture.New(fixture.WatchDogs)
	return b.Static(b.Box(0, geom.Translation(center), geom.Splat(edge/2)))
}

// posts returns a row of hulls along X. Each is as high as its place says, so that the page's facts tell them apart.
func posts(places ...float64) []byte {
	b := fixture.New(fixture.WatchDogs)
	var shapes []object.Value
	for _, x := range places {
		shapes = append(shapes, b.Hull(1, geom.BoxOf(geom.V(x, 0, 0), geom.V(x+0.5, 0.5, x)).Corners()...))
	}
	return b.Static(b.List(shapes...))
}

// rings returns a mesh of several sections and two surfaces. With stale set, its first section has moved out of its boxes.
func rings(stale bool) []byte {
	b := fixture.New(fixture.WatchDogs)
	ring := solids.Torus(1, 0.3, 24, 10)
	mesh := b.Mesh(ring, ring.Transformed(geom.Translation(geom.V(3, 0, 0))))
	if stale {
		offset := mesh.Get("tree.sections").Index(0).Get("codecParms")
		offset.SetLane(2, offset.Lane(2)+0.05)
	}
	return b.Static(mesh)
}

// skeleton returns a ragdoll's bones, without its bodies.
func skeleton() []byte {
	b := fixture.New(fixture.WatchDogs2)
	ball := b.Sphere(geom.Vec{}, 0.1)
	bodies := []fixture.Body{{Name: "hip", Shape: ball, Mass: 1}, {Name: "head", Shape: ball, Mass: 1, At: geom.V(0, 0, 1)}}
	ragdoll := b.System(bodies, []fixture.Hinge{{Child: 1}})
	return b.Container(ragdoll.Get("skeleton").Deref())
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func parse(tb testing.TB, data []byte) *hkxkit.File {
	tb.Helper()
	file, err := hkxkit.Parse("test.hkx", data, hkxkit.OpenOptions{})
	must(tb, err)
	return file
}

func set(tb testing.TB, data []byte, assignments ...string) []byte {
	tb.Helper()
	changed, _, err := parse(tb, data).Set(assignments...)
	must(tb, err)
	return changed.Bytes()
}

func objOf(tb testing.TB, collision []byte, rawAxes bool) []byte {
	tb.Helper()
	var model bytes.Buffer
	must(tb, parse(tb, collision).ExportTo(&model, "obj", hkxkit.ExportOptions{RawAxes: rawAxes}))
	return model.Bytes()
}

func write(tb testing.TB, dir, name string, content []byte) string {
	tb.Helper()
	path := filepath.Join(dir, filepath.FromSlash(name))
	must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	must(tb, os.WriteFile(path, content, 0o644))
	return path
}

// manyFiles returns a folder of folders that each have a thousand files. Most are hard links, which are quick to make.
func manyFiles(tb testing.TB, count int, content []byte) string {
	tb.Helper()
	const perFolder = 1000
	dir := tb.TempDir()
	var first string
	for i := range count {
		name := fmt.Sprintf("set %02d/prop_%05d.hkx", i/perFolder, i)
		if i%perFolder == 0 {
			first = write(tb, dir, name, content)
			continue
		}
		must(tb, os.Link(first, filepath.Join(dir, name)))
	}
	return dir
}

func showing(path string) viewer.Config { return viewer.Config{Roots: []viewer.Root{{Path: path}}} }

// start returns a viewer that runs until the test ends.
func start(tb testing.TB, config viewer.Config) *httptest.Server {
	tb.Helper()
	handler, err := viewer.New(tb.Context(), config)
	must(tb, err)
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server
}

func serve(tb testing.TB, config viewer.Config) string {
	tb.Helper()
	return start(tb, config).URL
}

// serveWith serves a file, with some routes added or replaced.
func serveWith(tb testing.TB, content []byte, routes map[string]http.HandlerFunc) string {
	tb.Helper()
	handler, err := viewer.New(tb.Context(), showing(write(tb, tb.TempDir(), "a.hkx", content)))
	must(tb, err)
	mux := http.NewServeMux()
	mux.Handle("/", handler)
	for pattern, serve := range routes {
		mux.Handle(pattern, serve)
	}
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	return server.URL
}

func serveFile(tb testing.TB, content []byte) string {
	tb.Helper()
	return serve(tb, showing(write(tb, tb.TempDir(), "a.hkx", content)))
}
