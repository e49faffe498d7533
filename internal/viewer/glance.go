package viewer

import (
	"bytes"
	"context"
	"image/png"
	"net/http"
	"runtime"

	"github.com/hkxkit/hkxkit"
)

const (
	thumbnailPixels = 112  // twice its size on the page, for dense screens
	keptGlances     = 2048 // of a few kilobytes each
)

// glance is what the list shows of a file.
type glance struct {
	Problem    string `json:"problem"` // why it can't be opened
	Faults     int    `json:"faults"`
	Clips      int    `json:"clips"`
	HasPicture bool   `json:"picture"` // one that is not blank
	picture    []byte
}

// glanceWorkers leaves the machine free for the file on show.
func glanceWorkers() int { return min(max(runtime.GOMAXPROCS(0)/2, 1), 4) }

func (s *Server) serveGlance(w http.ResponseWriter, r *http.Request, p place) {
	send(w, &packet{header: s.glanceAt(r.Context(), p)})
}

func (s *Server) serveThumbnail(w http.ResponseWriter, r *http.Request, p place) {
	seen := s.glanceAt(r.Context(), p)
	if len(seen.picture) == 0 {
		w.WriteHeader(http.StatusNoContent) // opening the file shows why
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(seen.picture)
}

func (s *Server) glanceAt(ctx context.Context, p place) glance {
	r := s.reader.Load()
	key := version{place: p, stamp: r.stamp(p)}
	if kept, found := s.glances.recall(key); found {
		return kept
	}
	select {
	case s.glancing <- struct{}{}:
		defer func() { <-s.glancing }()
	case <-ctx.Done(): // the row was scrolled out of sight
		return glance{}
	}
	file, err := r.open(p)
	if err != nil {
		// This isn't kept: its remedy may lie in another file, such as a missing compendium.
		return glance{Problem: withFlags(err.Error())}
	}
	seen := glanceOf(file)
	s.glances.keep(key, seen)
	return seen
}

func glanceOf(file *hkxkit.File) glance {
	findings, _ := file.Verify()
	var picture bytes.Buffer
	err := png.Encode(&picture, file.Picture(thumbnailPixels, thumbnailPixels))
	return glance{
		Faults:     len(findings),
		Clips:      len(file.Clips()),
		HasPicture: err == nil && file.CheckExport("png") == nil,
		picture:    picture.Bytes(),
	}
}
