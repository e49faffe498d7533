package viewer_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"image/png"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/viewer"
)

func TestPlacementsShareGeometryAndKeepTheirPlace(t *testing.T) {
	b := fixture.New(fixture.WatchDogs)
	hull := b.Hull(1, geom.BoxOf(geom.V(1, 1, 1), geom.V(2, 3, 4)).Corners()...)
	far := geom.V(-4000.1, 5000.2, 70)
	data := b.Static(b.Compound(
		fixture.Child{Shape: hull, At: fixture.Turn(geom.V(1, 2, 3), 50, far)},
		fixture.Child{Shape: hull, At: geom.Translation(far).Mul(geom.Scaling(geom.V(2, 0.5, -1.5)))},
	))
	h, arrays := unpack(t, get(t, serveFile(t, data)+"/api/scene"))
	if len(h.Geometries) != 1 || len(h.Shapes) != 2 {
		t.Fatalf("got %d geometries and %d shapes", len(h.Geometries), len(h.Shapes))
	}
	vertices := make([][3]float32, h.Geometries[0].Vertices[1]/3)
	_, err := binary.Decode(arrays[4*h.Geometries[0].Vertices[0]:], binary.LittleEndian, vertices)
	must(t, err)
	for number, shape := range parse(t, data).Scene().Shapes {
		m := h.Shapes[number].Placement.World
		world := geom.Affine{X: geom.V(m[0], m[1], m[2]), Y: geom.V(m[4], m[5], m[6]), Z: geom.V(m[8], m[9], m[10]), T: geom.V(m[12], m[13], m[14])}
		for i, v := range shape.Vertices {
			if off := geom.Distance(world.Point(geom.Widen(vertices[i])), geom.V(v[0], v[1], v[2])); off > 1e-6 {
				t.Fatalf("%s: vertex %d is %g m off", shape.Name, i, off)
			}
		}
	}
}

func TestAFileIsFollowedThroughItsChanges(t *testing.T) {
	dir := t.TempDir()
	path := write(t, dir, "a.hkx", cube(2))
	address := serve(t, showing(dir))
	listed := ask(t, address+"/api/start").Revision
	first := ask(t, address+"/api/stamps?file=a.hkx").File
	if again := ask(t, address+"/api/files?since="+listed); again.Files != nil || again.Revision != listed {
		t.Errorf("an unchanged list was sent again: %+v", again)
	}

	must(t, os.Remove(path))
	if files := ask(t, address+"/api/start").Files; len(files) != 0 {
		t.Errorf("%q are still listed", files)
	}
	if got := ask(t, address+"/api/scene?file=a.hkx").Error; !strings.Contains(got, "a.hkx has been renamed, moved or deleted") {
		t.Errorf("a deleted file gives %q", got)
	}
	write(t, dir, "a.hkx", fixture.Car())
	if ask(t, address+"/api/stamps?file=a.hkx").File == first || len(ask(t, address+"/api/scene?file=a.hkx").Shapes) != 10 {
		t.Error("the change went unnoticed")
	}
}

func TestThumbnails(t *testing.T) {
	dir := t.TempDir()
	address := serve(t, showing(write(t, dir, "a.hkx", cube(2)))) + "/api/thumbnail"
	first := get(t, address).body
	_, err := png.Decode(bytes.NewReader(first))
	must(t, err)
	write(t, dir, "a.hkx", fixture.Car())
	if bytes.Equal(get(t, address).body, first) {
		t.Error("the picture outlived the file")
	}
	write(t, dir, "a.hkx", []byte("rubbish!"))
	if got := get(t, address).status; got != http.StatusNoContent {
		t.Errorf("a bad file: status %d", got)
	}
}

func TestDownloadsAreWhatExportWrites(t *testing.T) {
	for _, raw := range []bool{false, true} {
		dir := t.TempDir()
		config := showing(write(t, dir, "car.hkx", fixture.Car()))
		config.RawAxes = raw
		address := serve(t, config)
		for _, format := range hkxkit.ExportFormats() {
			path := filepath.Join(dir, "car"+format.Extension)
			exportErr := parse(t, fixture.Car()).Export(path, hkxkit.ExportOptions{RawAxes: raw})
			paths, err := hkxkit.ExportPaths(path)
			must(t, err)
			for _, exported := range paths {
				a := get(t, address+"/api/download/"+filepath.Ext(exported)[1:])
				if exportErr != nil && a.status == http.StatusUnprocessableEntity && format.Name != "glb" && format.Name != "obj" {
					continue // both refuse it
				}
				want, err := os.ReadFile(exported)
				must(t, err)
				if got := a.header.Get("Content-Disposition"); got != "attachment; filename="+filepath.Base(exported) || !bytes.Equal(a.body, want) {
					t.Errorf("%s, raw axes %v: %d bytes as %q, and export writes %d", exported, raw, len(a.body), got, len(want))
				}
			}
		}
	}
}

func TestASkeletonHasNoOBJ(t *testing.T) {
	address := serveFile(t, skeleton())
	refusals := map[string]string{}
	for _, download := range ask(t, address+"/api/scene").Downloads {
		refusals[download.Format] = download.Refusal
	}
	if refusals["glb"] != "" || !strings.Contains(refusals["obj"], "no bones") || refusals["mtl"] == "" {
		t.Errorf("the page is told %q", refusals)
	}
	for format, want := range map[string]int{"glb": 200, "obj": 422, "mtl": 422} {
		if got := get(t, address+"/api/download/"+format).status; got != want {
			t.Errorf("%s: status %d", format, got)
		}
	}
}

func TestOverlayDistances(t *testing.T) {
	// A floor through the middle of the 2 m cube touches it at every corner, and is 1 m away at its centre: a pyramid of distance.
	floor := []byte("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n")
	for name, c := range map[string]struct {
		collision, model       []byte
		raw                    bool
		mean, largest, reverse float64
	}{
		"inside":    {collision: cube(2), model: objOf(t, cube(1), false), mean: 0.5, largest: 0.5, reverse: math.Sqrt(0.75)},
		"big faces": {collision: cube(2), model: floor, mean: 1.0 / 3, largest: 1, reverse: 1},
		"Y up":      {collision: fixture.Car(), model: objOf(t, fixture.Car(), false)},
		"raw axes":  {collision: fixture.Car(), model: objOf(t, fixture.Car(), true), raw: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			config := showing(write(t, dir, "a.hkx", c.collision))
			config.RawAxes = c.raw
			config.Overlay = write(t, dir, "m.obj", c.model)
			address := serve(t, config) + "/api/overlay"
			for _, a := range []answer{get(t, address), request(t, http.MethodPost, address, string(c.model))} {
				h, _ := unpack(t, a)
				off := max(math.Abs(h.Mean-c.mean), math.Abs(h.Largest-c.largest), math.Abs(h.Collision.Largest-c.reverse))
				if h.Error != "" || off > 1e-3 {
					t.Errorf("mean %g, largest %g, from the collision %g, error %q", h.Mean, h.Largest, h.Collision.Largest, h.Error)
				}
			}
			if left, _ := os.ReadDir(dir); len(left) != 2 {
				t.Errorf("the folder holds %v", left)
			}
		})
	}
}

func TestOverlaysThatCannotBeMeasured(t *testing.T) {
	for _, c := range []struct {
		collision   []byte
		model, want string
	}{
		{collision: cube(2), model: "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n", want: "m.obj: it has no faces"},
		{collision: cube(2), model: "glTF\x02\x00\x00\x00", want: "GLB"},
		{collision: skeleton(), model: "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", want: "no shape"},
	} {
		h, _ := unpack(t, request(t, http.MethodPost, serveFile(t, c.collision)+"/api/overlay?name=m.obj", c.model))
		if !strings.Contains(h.Error, c.want) {
			t.Errorf("got %q, want %q in it", h.Error, c.want)
		}
	}
}

func TestAHugeDropIsRefusedUnread(t *testing.T) {
	server, err := viewer.New(t.Context(), showing(write(t, t.TempDir(), "a.hkx", cube(2))))
	must(t, err)
	r := httptest.NewRequest(http.MethodPost, "http://localhost/api/overlay", nil)
	r.ContentLength = 1 << 30
	w := httptest.NewRecorder()
	server.ServeHTTP(w, r)
	if !strings.Contains(w.Body.String(), "--overlay") {
		t.Errorf("got %q", w.Body)
	}
}

func TestServeStopsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	server, err := viewer.New(ctx, showing(t.TempDir()))
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	done := make(chan error)
	go func() { done <- server.Serve(listener) }()
	if got := get(t, "http://"+listener.Addr().String()).status; got != http.StatusOK {
		t.Errorf("status %d", got)
	}
	stop()
	must(t, <-done)
}

// boundTo stands for a listener, so that no test opens a port to the network.
type boundTo struct {
	net.Listener
	ip string
}

func (b boundTo) Addr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(b.ip), Port: 81} }

func TestAddresses(t *testing.T) {
	for ip, want := range map[string]viewer.Address{
		"127.0.0.1": {URL: "http://127.0.0.1:81/", Local: true}, "::1": {URL: "http://[::1]:81/", Local: true},
		"::": {URL: "http://localhost:81/"}, "192.0.2.1": {URL: "http://192.0.2.1:81/"},
	} {
		if got := viewer.AddressOf(boundTo{ip: ip}); got != want {
			t.Errorf("%s: got %v, want %v", ip, got, want)
		}
	}
}
