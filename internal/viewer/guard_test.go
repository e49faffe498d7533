package viewer_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func TestOnlyKnownHostsAreAnswered(t *testing.T) {
	config := showing(write(t, t.TempDir(), "a.hkx", cube(2)))
	config.HostName = "workshop"
	address := serve(t, config)
	for host, want := range map[string]int{
		"localhost:1": 200, "LOCALHOST": 200, "127.0.0.1:80": 200, "[::1]:80": 200, "Workshop:80": 200,
		"other.test": 403, "localhost.other.test:80": 403, "127.0.0.1.other.test": 403, "192.0.2.1:80": 403, ":80": 403,
	} {
		for _, path := range []string{"/", "/api/scene"} {
			if got := get(t, address+path, "Host", host).status; got != want {
				t.Errorf("%s with Host %s: status %d, want %d", path, host, got, want)
			}
		}
	}
}

func TestOtherOriginsCannotPost(t *testing.T) {
	address := serve(t, showing(write(t, t.TempDir(), "a.hkx", cube(2))))
	for _, c := range []struct {
		name, value string
		want        int
	}{
		{"Origin", address, 200}, {"Origin", "http://other.test", 403}, {"Origin", "null", 403},
		{"Sec-Fetch-Site", "same-origin", 200}, {"Sec-Fetch-Site", "same-site", 403}, {"Sec-Fetch-Site", "cross-site", 403},
	} {
		if got := request(t, http.MethodPost, address+"/api/overlay", "", c.name, c.value).status; got != c.want {
			t.Errorf("%s %s: status %d, want %d", c.name, c.value, got, c.want)
		}
	}
}

func TestOnlyThePageIsServed(t *testing.T) {
	address := serve(t, showing(write(t, t.TempDir(), "a.hkx", cube(2))))
	kinds := map[string]string{
		"/": "text/html", "/base.css": "text/css", "/js/main.js": "text/javascript", "/three.js": "text/javascript",
		"/havok.js": "text/javascript", "/HavokPhysics.wasm": "application/wasm",
	}
	for path, kind := range kinds {
		a := get(t, address+path)
		if a.status != 200 || !strings.HasPrefix(a.header.Get("Content-Type"), kind) {
			t.Errorf("%s: status %d, type %s", path, a.status, a.header.Get("Content-Type"))
		}
		if policy := a.header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
	for _, path := range []string{"/a.hkx", "/js/", "/package.json", "/node_modules/three/LICENSE", "/%2e%2e/viewer.go", "/api/overlay", "/api/download/exe"} {
		if got := get(t, address+path).status; got != 404 {
			t.Errorf("%s: status %d", path, got)
		}
	}
}

func TestOneFileIsTheOnlyFile(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "b.hkx", fixture.Car())
	address := serve(t, showing(write(t, dir, "a.hkx", cube(2))))
	if got := ask(t, address+"/api/scene?file=b.hkx").Shapes; len(got) != 1 {
		t.Errorf("got a file of %d shapes", len(got))
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("this account can't make links: %v", err)
	}
}

func TestNothingOutsideTheFolderIsServed(t *testing.T) {
	top := t.TempDir()
	dir := filepath.Join(top, "game")
	outside := write(t, top, "game2/outside.hkx", fixture.Car())
	inside := write(t, dir, "props/a.hkx", cube(2))
	swapped := write(t, dir, "swapped.hkx", cube(2))
	write(t, dir, "moved/outside.hkx", cube(2))
	write(t, dir, "notes.txt", []byte("private"))
	link(t, inside, filepath.Join(dir, "in.hkx"))
	link(t, outside, filepath.Join(dir, "out.hkx"))
	link(t, dir, filepath.Join(top, "shortcut"))

	address := serve(t, showing(filepath.Join(top, "shortcut")))
	if got, want := ask(t, address+"/api/start").Files, []string{"in.hkx", "moved/outside.hkx", "props/a.hkx", "swapped.hkx"}; !slices.Equal(got, want) {
		t.Errorf("listed %q, want %q", got, want)
	}
	must(t, os.Remove(swapped))
	link(t, outside, swapped)
	must(t, os.RemoveAll(filepath.Join(dir, "moved")))
	link(t, filepath.Dir(outside), filepath.Join(dir, "moved"))

	for _, topic := range []string{"stamps", "scene", "findings", "trees", "glance", "thumbnail", "download/obj"} {
		for file, want := range map[string]int{
			"props/a.hkx": 200, "in.hkx": 200,
			"out.hkx": 404, "swapped.hkx": 404, "moved/outside.hkx": 404, "notes.txt": 404, "../game2/outside.hkx": 404, outside: 404, "": 404,
		} {
			if got := get(t, address+"/api/"+topic+"?file="+url.QueryEscape(file)).status; got != want {
				t.Errorf("%s of %q: status %d, want %d", topic, file, got, want)
			}
		}
	}
}
