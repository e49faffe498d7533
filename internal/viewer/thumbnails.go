package viewer

import (
	"bytes"
	"image/png"
	"net/http"
	"runtime"
	"sync"

	"github.com/hkxkit/hkxkit/internal/format/raster"
)

const (
	thumbnailPixels = 112  // twice its size on the page, for dense screens
	keptThumbnails  = 2048 // of a few kilobytes each
)

// thumbnails draws a few pictures at a time, which leaves the machine free for the file on show, and keeps the newest.
type thumbnails struct {
	open    func(path string) (*Document, error)
	drawing chan struct{}

	mutex    sync.Mutex
	pictures map[version][]byte
	order    []version
}

type version struct{ path, stamp string }

func newThumbnails(open func(string) (*Document, error)) *thumbnails {
	workers := min(max(runtime.GOMAXPROCS(0)/2, 1), 4)
	return &thumbnails{open: open, drawing: make(chan struct{}, workers), pictures: map[version][]byte{}}
}

func (t *thumbnails) serve(w http.ResponseWriter, r *http.Request, path string) {
	key := version{path, stamp(path)}
	picture := t.recall(key)
	if picture == nil {
		select {
		case t.drawing <- struct{}{}:
			defer func() { <-t.drawing }()
		case <-r.Context().Done(): // scrolled out of sight
			return
		}
		var err error
		if picture, err = t.draw(path); err != nil {
			w.WriteHeader(http.StatusNoContent) // the list marks the file, and opening it shows why
			return
		}
		t.keep(key, picture)
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(picture)
}

func (t *thumbnails) draw(path string) ([]byte, error) {
	doc, err := t.open(path)
	if err != nil {
		return nil, err
	}
	var picture bytes.Buffer
	err = png.Encode(&picture, raster.Draw(doc.Scene, thumbnailPixels, thumbnailPixels))
	return picture.Bytes(), err
}

func (t *thumbnails) recall(key version) []byte {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.pictures[key]
}

func (t *thumbnails) keep(key version, picture []byte) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.pictures[key], t.order = picture, append(t.order, key)
	if len(t.order) > keptThumbnails {
		delete(t.pictures, t.order[0])
		t.order = t.order[1:]
	}
}
