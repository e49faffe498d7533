package viewer

import (
	"fmt"
	"net/http"
	"os"
	"sync"

	"github.com/hkxkit/hkxkit/internal/bvh"
	"github.com/hkxkit/hkxkit/internal/scene"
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
	layout   *layout
	findings func() []scene.Finding
	trees    func() []scene.Tree
	surface  func() *bvh.Surface
}

func newOpened(doc *Document) *opened {
	var mutex sync.Mutex
	l := newLayout(doc.Scene)
	return &opened{doc, l, onceLocked(&mutex, doc.Findings), onceLocked(&mutex, doc.Trees), sync.OnceValue(l.surface)}
}

func onceLocked[T any](mutex *sync.Mutex, f func() T) func() T {
	return sync.OnceValue(func() T {
		mutex.Lock()
		defer mutex.Unlock()
		return f()
	})
}

// documents keeps the file that was last asked for, since the page asks for several things about each.
type documents struct {
	open func(path string) (*Document, error)

	mutex       sync.Mutex
	path, stamp string
	last        *opened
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
