package viewer

import (
	"fmt"
	"net/http"
	"os"
	"sync"

	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// stamp returns text that changes when the file does.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return "missing"
	}
	return fmt.Sprintf("%d-%d", info.Size(), info.ModTime().UnixNano())
}

// serveStamps lets the page watch the files by asking. That works on every file system, and holds no connection open.
func (s *Server) serveStamps(w http.ResponseWriter, _ *http.Request, path string) {
	send(w, &packet{header: map[string]string{"file": stamp(path), "overlay": stamp(s.config.Overlay)}})
}

// opened is a document, and what has been worked out about it so far.
type opened struct {
	*Document
	layout  *layout
	surface func() *bvh.Surface
	busy    sync.Mutex // held while one of the document's functions runs
}

func newOpened(doc *Document) *opened {
	l := newLayout(doc.Scene)
	return &opened{Document: doc, layout: l, surface: sync.OnceValue(l.surface)}
}

// documents keeps the file that was last asked for, since the page asks for several things about each.
type documents struct {
	open func(path string) (*Document, error)

	mutex       sync.Mutex
	path, stamp string
	last        *opened
}

func (d *documents) forget() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.last = nil
}

// get doesn't remember a failure: its remedy may lie in another file, such as a missing compendium.
func (d *documents) get(path string) (*opened, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if now := stamp(path); d.last == nil || path != d.path || now != d.stamp {
		doc, err := d.open(path)
		if err != nil {
			return nil, err
		}
		d.path, d.stamp, d.last = path, now, newOpened(doc)
	}
	return d.last, nil
}
