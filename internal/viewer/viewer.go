// Package viewer serves the web page that shows collision files. All that it knows of them comes from the library.
package viewer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hkxkit/hkxkit"
)

// Config says what to show and how to read it.
type Config struct {
	Roots    []Root // at least one
	Title    string // what the page calls them together; "" takes it from them
	Options  hkxkit.OpenOptions
	Overlay  string // a model to draw over the collision, or ""
	Skeleton string // the file of the skeleton that clips are played on, or ""
	RawAxes  bool   // overlays and downloads are on the file's own axes, not Y-up
	HostName string // a name, besides localhost, by which browsers may reach the server

	// Announce, if set, is told once of each compendium that a file on show has needed.
	Announce func(hkxkit.Compendium)
}

// keptFiles lets two tabs ask for several things about their files without reading them each time.
const keptFiles = 2

// Server is the viewer's page and the data behind it.
type Server struct {
	config   Config
	lifetime context.Context
	reader   atomic.Pointer[reader]
	catalog  *catalog
	files    cache[*hkxkit.File]
	glances  cache[glance]
	facts    cache[hkxkit.Facts]
	glancing chan struct{} // holds a token for each glance that is being worked out
	handler  http.Handler

	announced sync.Map // the paths of compendiums
}

// New returns a server that works until ctx ends. The roots and the overlay must exist, but need not be valid:
// the page shows what is wrong with them until they are mended.
func New(ctx context.Context, config Config) (*Server, error) {
	s := &Server{
		config:   config,
		lifetime: ctx,
		files:    cache[*hkxkit.File]{limit: keptFiles},
		glances:  cache[glance]{limit: keptGlances},
		facts:    cache[hkxkit.Facts]{limit: keptFacts},
		glancing: make(chan struct{}, glanceWorkers()),
	}
	if err := s.startAfresh(); err != nil {
		return nil, err
	}
	opener := s.reader.Load().opener
	roots, err := newRoots(config.Roots, opener)
	if err != nil {
		return nil, err
	}
	if config.Overlay != "" {
		if _, err := identify(config.Overlay, opener); err != nil {
			return nil, err
		}
	}
	if _, err := s.skeleton(); err != nil {
		return nil, err
	}
	s.catalog = newCatalog(roots)
	mux := http.NewServeMux()
	for pattern, serve := range s.routes() {
		mux.Handle(pattern, serve)
	}
	s.handler = guard(config.HostName, mux)
	return s, nil
}

func (s *Server) routes() map[string]http.HandlerFunc {
	return map[string]http.HandlerFunc{
		"GET /":                      servePage,
		"GET /api/start":             s.serveStart,
		"GET /api/files":             s.serveFiles,
		"GET /api/find":              s.serveFind,
		"GET /api/stamps":            s.withPlace(s.serveStamps),
		"GET /api/glance":            s.withPlace(s.serveGlance),
		"GET /api/thumbnail":         s.withPlace(s.serveThumbnail),
		"GET /api/scene":             s.withFile(scenePacket),
		"GET /api/findings":          s.withFile(findingsPacket),
		"GET /api/trees":             s.withFile(treesPacket),
		"GET /api/clip":              s.withPlace(s.serveClip),
		"GET /api/overlay":           s.withPlace(s.serveOverlay),
		"POST /api/overlay":          s.withPlace(s.serveDroppedOverlay),
		"GET /api/download/{format}": s.withPlace(s.serveDownload),
	}
}

// ServeHTTP answers one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Serve answers requests until the server's context ends, and then closes the listener and returns nil.
func (s *Server) Serve(listener net.Listener) error {
	server := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	// Nothing is ever written, so no request is worth waiting for.
	stop := context.AfterFunc(s.lifetime, func() { _ = server.Close() })
	defer stop()
	s.refresh(true) // while the browser starts
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// startAfresh drops what is remembered of the disk, so that a compendium that has appeared is found.
func (s *Server) startAfresh() error {
	fresh, err := newReader(s.config.Options)
	if err != nil {
		return err
	}
	s.reader.Store(fresh)
	s.files.clear()
	s.glances.clear()
	return nil
}

func (s *Server) refresh(now bool) <-chan struct{} {
	return s.catalog.refresh(s.lifetime, s.reader.Load(), now)
}

// open doesn't remember a failure: its remedy may lie in another file, such as a missing compendium.
func (s *Server) open(p place) (*hkxkit.File, error) {
	r := s.reader.Load()
	key := version{place: p, stamp: r.stamp(p)}
	if file, kept := s.files.recall(key); kept {
		return file, nil
	}
	file, err := r.open(p)
	if err != nil {
		return nil, err
	}
	s.files.keep(key, file)
	for _, used := range r.opener.Compendiums() {
		_, told := s.announced.LoadOrStore(used.Path, true)
		if !told && s.config.Announce != nil {
			s.config.Announce(used)
		}
	}
	return file, nil
}

// withPlace answers a request about the file that its query names.
func (s *Server) withPlace(next func(http.ResponseWriter, *http.Request, place)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Query().Get("file")
		p, listed := s.catalog.locate(name)
		if !listed {
			http.Error(w, fmt.Sprintf("%q is not one of the collision files that hkx has listed", name), http.StatusNotFound)
			return
		}
		next(w, r, p)
	}
}

// withFile answers with a packet about the file that the query names.
func (s *Server) withFile(pack func(*hkxkit.File) *packet) http.HandlerFunc {
	return s.withPlace(func(w http.ResponseWriter, _ *http.Request, p place) {
		s.answer(w, p, func(file *hkxkit.File) (*packet, error) { return pack(file), nil })
	})
}

// answer opens a file, and sends the packet that is made of it or else the reason why there is none.
func (s *Server) answer(w http.ResponseWriter, p place, pack func(*hkxkit.File) (*packet, error)) {
	file, err := s.open(p)
	if err != nil {
		sendFailure(w, err)
		return
	}
	made, err := pack(file)
	if err != nil {
		sendFailure(w, err)
		return
	}
	send(w, made)
}
