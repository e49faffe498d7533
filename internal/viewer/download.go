package viewer

import (
	"bytes"
	"mime"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/format/obj"
)

func (s *Server) serveDownload(w http.ResponseWriter, r *http.Request, path string) {
	doc, err := s.documents.get(path)
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	stem := words.Printable(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	var file bytes.Buffer // so that a failure is never saved as half a model
	format := r.PathValue("format")
	switch format {
	case "obj":
		err = obj.Write(&file, doc.Scene, stem+".mtl", s.config.RawAxes)
	case "mtl":
		err = obj.WriteMaterials(&file, doc.Scene)
	case "glb":
		err = gltf.Write(&file, doc.Scene, s.config.RawAxes)
	default:
		http.NotFound(w, r)
		return
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": stem + "." + format}))
	_, _ = file.WriteTo(w)
}
