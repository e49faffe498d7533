package viewer

import (
	"embed"
	"io"
	"net/http"
	"path"

	"github.com/hkxkit/hkxkit/third_party/three"
)

//go:generate npm --prefix web ci --ignore-scripts
//go:generate npm --prefix web run bundle

//go:embed web/index.html web/*.css web/*.svg web/js/*.js
var page embed.FS

// Package mime would ask the Windows registry, where other programs leave wrong answers.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	if name == "/three.js" {
		_, _ = io.WriteString(w, three.Bundle)
		return
	}
	data, err := page.ReadFile("web" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	_, _ = w.Write(data)
}
