// Package viewer serves the web page that shows collision files. It knows scenes, and nothing of Havok.
package viewer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// Document is an opened collision file. Its functions are called only when the page asks, and never two at once.
type Document struct {
	Scene    *scene.Scene
	Summary  string // such as "Watch Dogs 2, tagfile 20150100"
	Warnings []string
	Findings func() (findings []scene.Finding, unchecked []string)
	Trees    func() []scene.Tree
}

// Config says what to show and how to read it.
type Config struct {
	Path     string // a collision file or a folder
	Overlay  string // a model to draw over the collision, or ""
	RawAxes  bool   // overlays and downloads are on the file's own axes, not Y-up
	HostName string // a name, besides localhost, by which browsers may reach the server

	// Open reads one collision file. It may be called for several at once.
	Open func(path string) (*Document, error)
	// List returns the collision files in a folder, relative to it and with slashes.
	List func(ctx context.Context, dir string) ([]string, error)
	// Forget, if set, is called each time the page is loaded, to drop what Open remembers of the disk.
	Forget func()
}

// Server is the viewer's page and the data behind it.
type Server struct {
	config     Config
	folder     *folder // nil when one file is shown
	documents  documents
	thumbnails *thumbnails
	handler    http.Handler
}

// New returns the server for a file or a folder. The path and the overlay must exist, but need not be valid:
// the page shows what is wrong with them until they are mended.
func New(config Config) (*Server, error) {
	info, err := os.Stat(config.Path)
	if err != nil {
		return nil, unreadable(config.Path, err)
	}
	if config.Overlay != "" {
		if _, err := os.Stat(config.Overlay); err != nil {
			return nil, unreadable(config.Overlay, err)
		}
	}
	s := &Server{config: config, documents: documents{open: config.Open}, thumbnails: newThumbnails(config.Open)}
	if info.IsDir() {
		if s.folder, err = newFolder(config.Path, config.List); err != nil {
			return nil, unreadable(config.Path, err)
		}
	}
	mux := http.NewServeMux()
	for pattern, serve := range s.routes() {
		mux.Handle(pattern, serve)
	}
	s.handler = guard(config.HostName, mux)
	return s, nil
}

func unreadable(path string, err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%s: there is no such file or folder; check the path", path)
	}
	return err
}

func (s *Server) routes() map[string]http.HandlerFunc {
	return map[string]http.HandlerFunc{
		"GET /":                      servePage,
		"GET /api/start":             s.serveStart,
		"GET /api/stamps":            s.withFile(s.serveStamps),
		"GET /api/thumbnail":         s.withFile(s.thumbnails.serve),
		"GET /api/scene":             s.withDocument(scenePacket),
		"GET /api/findings":          s.withDocument(findingsPacket),
		"GET /api/trees":             s.withDocument(treesPacket),
		"GET /api/overlay":           s.withFile(s.serveGivenOverlay),
		"POST /api/overlay":          s.withFile(s.serveDroppedOverlay),
		"GET /api/download/{format}": s.withFile(s.serveDownload),
	}
}

// ServeHTTP answers one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Serve answers requests until ctx ends, and then closes the listener and returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second}
	// Nothing is ever written, so no request is worth waiting for.
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// start is what the page needs before it can ask for a file.
type start struct {
	Name    string   `json:"name"`
	Folder  bool     `json:"folder"`
	Files   []string `json:"files"`
	Overlay string   `json:"overlay"`
}

func (s *Server) serveStart(w http.ResponseWriter, r *http.Request) {
	if s.config.Forget != nil {
		s.config.Forget()
	}
	s.documents.forget()
	name := filepath.Base(s.config.Path)
	header := start{Name: name, Files: []string{name}}
	if s.config.Overlay != "" {
		header.Overlay = filepath.Base(s.config.Overlay)
	}
	if s.folder != nil {
		files, err := s.folder.refresh(r.Context())
		if err != nil {
			sendFailure(w, err)
			return
		}
		header.Name, header.Folder, header.Files = filepath.Base(s.folder.root), true, files
	}
	send(w, &packet{header: header})
}

// fileHandler answers a request about the collision file at path.
type fileHandler func(w http.ResponseWriter, r *http.Request, path string)

// withFile is the only way from a request to a path on disk.
func (s *Server) withFile(next fileHandler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		path, ok := s.config.Path, true
		if s.folder != nil {
			path, ok = s.folder.locate(r.URL.Query().Get("file"))
		}
		if !ok {
			http.Error(w, "this is not one of the folder's collision files; reload the page to list them again", http.StatusNotFound)
			return
		}
		next(w, r, path)
	}
}

func (s *Server) withDocument(pack func(*opened) *packet) http.HandlerFunc {
	return s.withFile(func(w http.ResponseWriter, _ *http.Request, path string) {
		doc, err := s.documents.get(path)
		if err != nil {
			sendFailure(w, err)
			return
		}
		send(w, pack(doc))
	})
}
