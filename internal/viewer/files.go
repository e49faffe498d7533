package viewer

import (
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

// listingPatience is how long the page is kept waiting for a scan. After that it gets the list before, or the progress of the first.
const listingPatience = 400 * time.Millisecond

// listingHeader is what the page needs before it can ask for a file.
type listingHeader struct {
	Name            string       `json:"name"`
	Folder          bool         `json:"folder"`
	Groups          []string     `json:"groups"`
	Overlay         string       `json:"overlay"`
	ModelExtensions []string     `json:"modelExtensions"`
	Revision        string       `json:"revision"`
	Files           []string     `json:"files"` // null when the page has this revision
	Stamps          []string     `json:"stamps"`
	Problems        []string     `json:"problems"`
	Progress        progressInfo `json:"progress"`
}

type progressInfo struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// serveStart lists the files as they are now, however long that takes.
func (s *Server) serveStart(w http.ResponseWriter, r *http.Request) {
	if err := s.startAfresh(); err != nil {
		sendFailure(w, err)
		return
	}
	// A scan that is under way may have passed what has just changed.
	for _, now := range []bool{false, true} {
		select {
		case <-s.refresh(now):
		case <-r.Context().Done():
			return
		}
	}
	send(w, s.listingPacket(""))
}

// serveFiles lets the page watch the list by asking. That works on every file system, and holds no connection open.
func (s *Server) serveFiles(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	afresh := query.Has("afresh")
	if afresh {
		if err := s.startAfresh(); err != nil {
			sendFailure(w, err)
			return
		}
	}
	select {
	case <-s.refresh(afresh):
	case <-time.After(listingPatience):
	}
	send(w, s.listingPacket(query.Get("since")))
}

func (s *Server) listingPacket(since string) *packet {
	latest, progress := s.catalog.snapshot()
	roots := s.catalog.roots
	header := listingHeader{
		Name:            roots[0].name,
		Folder:          !s.catalog.single(),
		Groups:          []string{},
		ModelExtensions: each(hkxkit.ModelFormats(), func(format hkxkit.Format) string { return format.Extension }),
		Revision:        latest.revision,
		Problems:        orEmpty(latest.problems),
		Progress:        progressInfo{Done: progress.Done, Total: progress.Total},
	}
	if len(roots) > 1 {
		header.Name = "Opened together"
		for _, each := range roots {
			if each.isFolder {
				header.Groups = append(header.Groups, s.catalog.nameOf(place{root: each}))
			}
		}
	}
	if s.config.Title != "" {
		header.Name = s.config.Title
	}
	if s.config.Overlay != "" {
		header.Overlay = words.Printable(filepath.Base(s.config.Overlay))
	}
	if since != latest.revision {
		header.Files = latest.names
		header.Stamps = latest.stamps
	}
	return &packet{header: header}
}

type stampsHeader struct {
	File     string `json:"file"`
	Overlay  string `json:"overlay"`
	OwnModel string `json:"ownModel"`
}

// serveStamps lets the page watch the open file and the overlay more closely than the list.
func (s *Server) serveStamps(w http.ResponseWriter, _ *http.Request, p place) {
	r := s.reader.Load()
	ownModel := strings.TrimSuffix(p.path(), filepath.Ext(p.path())) + ".xbg"
	header := stampsHeader{File: r.stamp(p), Overlay: missing, OwnModel: r.stampOfPath(ownModel)}
	if s.config.Overlay != "" {
		header.Overlay = r.stampOfPath(s.config.Overlay)
	}
	send(w, &packet{header: header})
}
