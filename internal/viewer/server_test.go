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
	"sync/atomic"
	"testing"

	"github.com/hkxkit/hkxkit/internal/format/model"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
	"github.com/hkxkit/hkxkit/internal/viewer"
)

func TestPlacementsShareGeometryAndKeepTheirPlace(t *testing.T) {
	address := serve(t, handBuilt(write(t, t.TempDir(), "a.hkx", "far placements")))
	h, arrays := unpack(t, get(t, address+"/api/scene"))
	want := scenes()["far placements"]
	if len(h.Geometries) != 1 || len(h.Shapes) != len(want.Shapes) {
		t.Fatalf("got %d geometries and %d shapes", len(h.Geometries), len(h.Shapes))
	}
	vertices := make([][3]float32, h.Geometries[0].Vertices[1]/3)
	_, err := binary.Decode(arrays[4*h.Geometries[0].Vertices[0]:], binary.LittleEndian, vertices)
	must(t, err)
	for _, shape := range want.Decoded() {
		m := h.Shapes[shape.Number].Placement.World
		world := geom.Affine{X: geom.V(m[0], m[1], m[2]), Y: geom.V(m[4], m[5], m[6]), Z: geom.V(m[8], m[9], m[10]), T: geom.V(m[12], m[13], m[14])}
		for i, v := range shape.WorldMesh().Vertices {
			if off := geom.Distance(world.Point(geom.Widen(vertices[i])), v); off > 1e-6 {
				t.Fatalf("%s: vertex %d is %g m off", shape.Name, i, off)
			}
		}
	}
}

func TestShapesThatLieNowhereAreReported(t *testing.T) {
	h := ask(t, serve(t, handBuilt(write(t, t.TempDir(), "a.hkx", "damaged")))+"/api/scene")
	if len(h.Warnings) != 1 || !strings.Contains(h.Warnings[0], "box_1") || h.Shapes[1].Placement != nil || h.Shapes[0].Placement == nil {
		t.Errorf("got %+v", h)
	}
}

// counting returns a config that counts how often files are opened.
func counting(path string) (viewer.Config, *atomic.Int32) {
	config, opens := handBuilt(path), new(atomic.Int32)
	config.Open = func(path string) (*viewer.Document, error) {
		opens.Add(1)
		return openByName(path)
	}
	return config, opens
}

func TestAFileIsReadOnceForEachChange(t *testing.T) {
	dir := t.TempDir()
	path := write(t, dir, "a.hkx", "cube")
	config, opens := counting(dir)
	address := serve(t, config)
	ask(t, address+"/api/start")
	first := ask(t, address+"/api/stamps?file=a.hkx").File
	for _, topic := range []string{"scene", "findings", "trees", "scene"} {
		ask(t, address+"/api/"+topic+"?file=a.hkx")
	}
	if opens.Load() != 1 {
		t.Errorf("opened %d times", opens.Load())
	}

	must(t, os.Remove(path))
	if ask(t, address+"/api/scene?file=a.hkx").Error == "" {
		t.Error("a deleted file is still shown")
	}
	write(t, dir, "a.hkx", "terrain")
	if ask(t, address+"/api/stamps?file=a.hkx").File == first || ask(t, address+"/api/scene?file=a.hkx").Summary != "terrain" {
		t.Error("the change went unnoticed")
	}
}

func TestThumbnails(t *testing.T) {
	dir := t.TempDir()
	config, opens := counting(write(t, dir, "a.hkx", "cube"))
	address := serve(t, config) + "/api/thumbnail"
	first := get(t, address).body
	_, err := png.Decode(bytes.NewReader(first))
	must(t, err)
	if !bytes.Equal(get(t, address).body, first) || opens.Load() != 1 {
		t.Errorf("the picture was not kept: opened %d times", opens.Load())
	}
	write(t, dir, "a.hkx", "terrain")
	if bytes.Equal(get(t, address).body, first) {
		t.Error("the picture outlived the file")
	}
	write(t, dir, "a.hkx", "rubbish!")
	if got := get(t, address).status; got != http.StatusNoContent {
		t.Errorf("a bad file: status %d", got)
	}
}

func TestDownloadsHoldTheScene(t *testing.T) {
	for _, raw := range []bool{false, true} {
		config := handBuilt(write(t, t.TempDir(), "my cart.hkx", "cart"))
		config.RawAxes = raw
		address := serve(t, config) + "/api/download/"
		for _, format := range []string{"obj", "glb"} {
			a := get(t, address+format)
			if got := a.header.Get("Content-Disposition"); got != `attachment; filename="my cart.`+format+`"` {
				t.Errorf("saved as %s", got)
			}
			m, err := model.Parse(a.body)
			must(t, err)
			m.Transform(scene.ModelAxes(raw).Inverse())
			if off, err := scenetest.Deviation(scenes()["cart"], m); err != nil || off > 1e-5 {
				t.Errorf("%s, raw axes %v: %g m off, %v", format, raw, off, err)
			}
		}
		if !bytes.Contains(get(t, address+"mtl").body, []byte("newmtl surface_3")) {
			t.Error("the MTL lacks a surface")
		}
	}
}

func TestOverlayDistances(t *testing.T) {
	// A floor through the middle of the 2 m cube touches it at every corner, and is 1 m away at its centre: a pyramid of distance.
	const floor = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n"
	for name, c := range map[string]struct {
		collision, model string
		raw              bool
		mean, largest    float64
	}{
		"inside":    {"cube", objText(t, scenes()["small cube"], false), false, 0.5, 0.5},
		"big faces": {"cube", floor, false, 1.0 / 3, 1},
		"Y up":      {"far cart", objText(t, scenes()["far cart"], false), false, 0, 0},
		"raw axes":  {"far cart", objText(t, scenes()["far cart"], true), true, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			config := handBuilt(write(t, dir, "a.hkx", c.collision))
			config.RawAxes, config.Overlay = c.raw, write(t, dir, "m.obj", c.model)
			address := serve(t, config) + "/api/overlay"
			for _, a := range []answer{get(t, address), request(t, http.MethodPost, address, c.model)} {
				if h, _ := unpack(t, a); h.Error != "" || math.Abs(h.Mean-c.mean) > 1e-3 || math.Abs(h.Largest-c.largest) > 1e-3 {
					t.Errorf("mean %g, largest %g, error %q", h.Mean, h.Largest, h.Error)
				}
			}
			if left, _ := os.ReadDir(dir); len(left) != 2 {
				t.Errorf("the folder holds %v", left)
			}
		})
	}
}

func TestOverlaysThatCannotBeMeasured(t *testing.T) {
	for _, c := range []struct{ collision, model, want string }{
		{"cube", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n", "no faces"},
		{"cube", "glTF\x02\x00\x00\x00", "GLB"},
		{"skeleton", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "no shape"},
	} {
		address := serve(t, handBuilt(write(t, t.TempDir(), "a.hkx", c.collision)))
		if h, _ := unpack(t, request(t, http.MethodPost, address+"/api/overlay", c.model)); !strings.Contains(h.Error, c.want) {
			t.Errorf("got %q, want %q in it", h.Error, c.want)
		}
	}
}

func TestAHugeDropIsRefusedUnread(t *testing.T) {
	server, err := viewer.New(handBuilt(write(t, t.TempDir(), "a.hkx", "cube")))
	must(t, err)
	r, w := httptest.NewRequest(http.MethodPost, "http://localhost/api/overlay", nil), httptest.NewRecorder()
	r.ContentLength = 1 << 30
	server.ServeHTTP(w, r)
	if !strings.Contains(w.Body.String(), "--overlay") {
		t.Errorf("got %q", w.Body)
	}
}

func TestMissingPathsAreRefusedAtOnce(t *testing.T) {
	dir := t.TempDir()
	gone := filepath.Join(dir, "gone")
	for _, config := range []viewer.Config{{Path: gone}, {Path: dir, Overlay: gone}} {
		if _, err := viewer.New(config); err == nil || !strings.Contains(err.Error(), gone) {
			t.Errorf("got %v", err)
		}
	}
}

func TestServeStopsWithItsContext(t *testing.T) {
	server, err := viewer.New(handBuilt(t.TempDir()))
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	done := make(chan error)
	go func() { done <- server.Serve(ctx, listener) }()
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
