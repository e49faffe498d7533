package viewer_test

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/format/obj"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
	"github.com/hkxkit/hkxkit/internal/viewer"
)

const markup = `<img id="injected" src="x">`

func cube(edge float64, place geom.Affine) *scene.Scene {
	return scenetest.New(scenetest.Shape(scenetest.Box(edge, edge, edge), place, 0))
}

// scenes are what the tests' files stand for: each file holds the name of one.
func scenes() map[string]*scene.Scene {
	all := scenetest.All()
	all["cube"], all["small cube"] = cube(2, geom.Identity()), cube(1, geom.Identity())
	all["tiny"], all["wide"] = cube(0.05, geom.Identity()), cube(8000, geom.Identity())
	all["tiny and far"] = cube(0.05, scenetest.At(7000.3, -6000.7, 90))
	all["markup"] = scenetest.New(scenetest.Body(markup, geom.Identity(), scenetest.Shape(scenetest.Box(1, 1, 1), geom.Identity(), 0)))
	all["damaged"] = scenetest.Cart(geom.Identity())
	all["damaged"].Shapes[1].World.T.X = math.NaN()
	all["damaged"].Bodies[1].World.T.X = math.Inf(1)
	all["damaged"].Bodies[0].Mass = new(math.NaN())
	return all
}

// openByName gives the cart a fault in its door, and a tree of two depths.
func openByName(path string) (*viewer.Document, error) {
	name, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, ok := scenes()[string(name)]
	if !ok {
		return nil, errors.New("no scene is called " + string(name))
	}
	var findings []scene.Finding
	var trees []scene.Tree
	if string(name) == "cart" {
		door := s.Shapes[6]
		findings = []scene.Finding{{Rule: "bounds", Subject: door.Name, Message: "it sticks out", Shapes: []int{6}, Box: door.Bounds()}}
		boxes := []scene.TreeBox{{Box: s.Bounds()}, {Box: s.Shapes[0].Bounds(), Depth: 1}, {Box: s.Shapes[1].Bounds(), Depth: 1}}
		trees = []scene.Tree{{World: geom.Identity(), Boxes: boxes}}
	}
	return &viewer.Document{
		Scene: s, Summary: string(name),
		Findings: func() ([]scene.Finding, []string) { return findings, []string{"the mass was not checked"} },
		Trees:    func() []scene.Tree { return trees },
	}, nil
}

func listByExtension(_ context.Context, dir string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".hkx") {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

func handBuilt(path string) viewer.Config {
	return viewer.Config{Path: path, Open: openByName, List: listByExtension}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func write(tb testing.TB, dir, name, content string) string {
	tb.Helper()
	path := filepath.Join(dir, filepath.FromSlash(name))
	must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	must(tb, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func objText(tb testing.TB, s *scene.Scene, rawAxes bool) string {
	tb.Helper()
	var text strings.Builder
	must(tb, obj.Write(&text, s, "", rawAxes))
	return text.String()
}

// serve returns the address of a viewer that runs until the test ends.
func serve(tb testing.TB, config viewer.Config) string {
	tb.Helper()
	handler, err := viewer.New(config)
	must(tb, err)
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server.URL
}
