package viewer

import (
	"mime"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

// download is one file of an export. An OBJ's colours are one of their own.
type download struct {
	name   string // its extension, without the dot
	title  string
	format hkxkit.Format
	part   int // among the files that the format writes
}

func downloads() []download {
	var all []download
	for _, format := range hkxkit.ExportFormats() {
		paths, _ := hkxkit.ExportPaths("file" + format.Extension) // the table knows its own extensions
		for part, path := range paths {
			title := format.Title
			if part > 0 {
				title = "goes beside the " + strings.ToUpper(format.Name)
			}
			all = append(all, download{name: strings.TrimPrefix(filepath.Ext(path), "."), title: title, format: format, part: part})
		}
	}
	return all
}

type downloadInfo struct {
	Format  string `json:"format"`
	Title   string `json:"title"`
	Refusal string `json:"refusal"`
}

func describeDownloads(file *hkxkit.File) []downloadInfo {
	return each(downloads(), func(d download) downloadInfo {
		info := downloadInfo{Format: d.name, Title: d.title}
		if err := file.CheckExport(d.format.Name); err != nil {
			info.Refusal = err.Error()
		}
		return info
	})
}

func (s *Server) serveDownload(w http.ResponseWriter, r *http.Request, p place) {
	all := downloads()
	index := slices.IndexFunc(all, func(d download) bool { return d.name == r.PathValue("format") })
	if index < 0 {
		http.NotFound(w, r)
		return
	}
	file, err := s.export(p, all[index])
	if err != nil {
		http.Error(w, withFlags(err.Error()), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Path}))
	_, _ = w.Write(file.Data)
}

func (s *Server) export(p place, d download) (hkxkit.ExportedFile, error) {
	file, err := s.open(p)
	if err != nil {
		return hkxkit.ExportedFile{}, err
	}
	skeleton, err := s.skeleton()
	if err != nil {
		return hkxkit.ExportedFile{}, err
	}
	base := filepath.Base(p.path())
	stem := words.Printable(strings.TrimSuffix(base, filepath.Ext(base)))
	files, err := file.ExportFiles(stem+d.format.Extension, hkxkit.ExportOptions{RawAxes: s.config.RawAxes, Skeleton: skeleton})
	if err != nil {
		return hkxkit.ExportedFile{}, err
	}
	return files[d.part], nil
}
