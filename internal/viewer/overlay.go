package viewer

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// maxDropBytes is the size of the largest model that may be dropped on the page.
const maxDropBytes = 256 << 20

// leastWall is the distance, in metres, at which an invisible wall begins to show on the page's finest scale.
const leastWall = 0.0004

// overlayHeader has the model's side at its top, and the collision's beside that.
type overlayHeader struct {
	sideInfo
	Collision *sideInfo `json:"collision"`
	Warnings  []string  `json:"warnings"`
}

type sideInfo struct {
	Box       *corners `json:"box"`
	Vertices  span     `json:"vertices"` // from the box's centre
	Triangles span     `json:"triangles"`
	Distances span     `json:"distances"`
	Mean      float64  `json:"mean"`
	Largest   float64  `json:"largest"`
}

// serveOverlay measures the file's own model, or else the one that hkx was given.
func (s *Server) serveOverlay(w http.ResponseWriter, r *http.Request, p place) {
	if r.URL.Query().Get("model") == "own" {
		s.sendFit(w, r, p, (*hkxkit.File).RenderModel)
		return
	}
	if s.config.Overlay == "" {
		http.NotFound(w, r)
		return
	}
	s.sendFit(w, r, p, func(*hkxkit.File) (*hkxkit.Model, error) { return s.reader.Load().opener.OpenModel(s.config.Overlay) })
}

// serveDroppedOverlay keeps nothing: the page sends the model again when the collision changes.
func (s *Server) serveDroppedOverlay(w http.ResponseWriter, r *http.Request, p place) {
	s.sendFit(w, r, p, func(*hkxkit.File) (*hkxkit.Model, error) {
		if r.ContentLength > maxDropBytes {
			return nil, fmt.Errorf("a dropped model may have %d MB at most; pass this one with --overlay", maxDropBytes>>20)
		}
		data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxDropBytes))
		if err != nil {
			return nil, err
		}
		name := cmp.Or(r.URL.Query().Get("name"), "the model")
		return hkxkit.ParseModel(words.Printable(name), data)
	})
}

func (s *Server) sendFit(w http.ResponseWriter, r *http.Request, p place, modelFor func(*hkxkit.File) (*hkxkit.Model, error)) {
	s.answer(w, p, func(file *hkxkit.File) (*packet, error) {
		model, err := modelFor(file)
		if err != nil {
			return nil, err
		}
		fit, err := file.MeasureFit(r.Context(), model, hkxkit.FitOptions{RawAxes: s.config.RawAxes})
		if err != nil {
			return nil, err
		}
		return fitPacket(fit, model.Warnings()), nil
	})
}

func fitPacket(fit hkxkit.Fit, warnings []string) *packet {
	p := &packet{}
	header := overlayHeader{sideInfo: p.addSide(fit.FromModel), Warnings: each(warnings, withFlags)}
	if len(fit.FromCollision.Triangles) > 0 {
		walls := fit.FromCollision
		// The page draws the collision only where it stands away from the model.
		walls.Triangles = slices.DeleteFunc(walls.Triangles, func(corners [3]uint32) bool {
			return max(walls.Distances[corners[0]], walls.Distances[corners[1]], walls.Distances[corners[2]]) < leastWall
		})
		header.Collision = new(p.addSide(walls))
	}
	p.header = header
	return p
}

func (p *packet) addSide(side hkxkit.DistanceMap) sideInfo {
	box := boxAround(side.Vertices, geom.Identity())
	return sideInfo{
		Box:       cornersOf(box),
		Vertices:  p.addPoints(side.Vertices, box.Center()),
		Triangles: p.addTriangles(side.Triangles),
		Distances: p.addFloats(len(side.Distances), func(i int) float64 { return side.Distances[i] }),
		Mean:      side.Mean,
		Largest:   side.Largest,
	}
}

// ownModelName returns "" for a file that has no model to offer.
func ownModelName(file *hkxkit.File) string {
	path := file.RenderModelPath()
	if path == "" {
		return ""
	}
	return words.Printable(filepath.Base(path))
}
