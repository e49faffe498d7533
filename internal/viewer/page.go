package viewer

import (
	"embed"
	"io"
	"net/http"
	"path"

	"github.com/hkxkit/hkxkit/third_party/havok"
	"github.com/hkxkit/hkxkit/third_party/three"
)

//go:generate npm --prefix web ci --ignore-scripts
//go:generate npm --prefix web run bundle

//go:embed web/index.html web/*.css web/*.svg web/js
var page embed.FS

// Package mime would ask the Windows registry, where other programs leave wrong answers.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".wasm": "application/wasm",
}

var libraries = map[string]string{
	"/three.js":          three.Bundle,
	"/havok.js":          havok.Loader,
	"/HavokPhysics.wasm": havok.Engine,
}

// engineWorker is the one script that may compile WebAssembly. A worker has the policy that came with its script.
const engineWorker = "/js/physics/worker.js"

func servePage(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	if name == engineWorker {
		w.Header().Set("Content-Security-Policy", enginePolicy)
	}
	if library, found := libraries[name]; found {
		_, _ = io.WriteString(w, library)
		return
	}
	data, err := page.ReadFile("web" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	_, _ = w.Write(data)
}
