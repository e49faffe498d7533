package viewer

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"

	"github.com/hkxkit/hkxkit/internal/format/model"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// maxDropBytes is the size of the largest model that may be dropped on the page.
const maxDropBytes = 256 << 20

type overlayHeader struct {
	Warnings  []string `json:"warnings"`
	Box       *corners `json:"box"`
	Vertices  span     `json:"vertices"` // from the box's centre
	Triangles span     `json:"triangles"`
	Distances span     `json:"distances"`
	Mean      float64  `json:"mean"`
	Largest   float64  `json:"largest"`
}

func (s *Server) serveGivenOverlay(w http.ResponseWriter, r *http.Request, path string) {
	if s.config.Overlay == "" {
		http.NotFound(w, r)
		return
	}
	m, err := model.Open(s.config.Overlay)
	if err != nil {
		sendFailure(w, err)
		return
	}
	s.sendOverlay(w, m, path)
}

// serveDroppedOverlay keeps nothing: the page sends the model again when the collision changes.
func (s *Server) serveDroppedOverlay(w http.ResponseWriter, r *http.Request, path string) {
	if r.ContentLength > maxDropBytes {
		sendFailure(w, fmt.Errorf("a dropped model may have %d MB at most; pass this one with --overlay", maxDropBytes>>20))
		return
	}
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxDropBytes))
	if err != nil {
		sendFailure(w, err)
		return
	}
	m, err := model.Parse(data)
	if err != nil {
		sendFailure(w, err)
		return
	}
	s.sendOverlay(w, m, path)
}

func (s *Server) sendOverlay(w http.ResponseWriter, m *scene.Model, path string) {
	doc, err := s.documents.get(path)
	if err != nil {
		sendFailure(w, err)
		return
	}
	m.Transform(scene.ModelAxes(s.config.RawAxes).Inverse())
	p, err := overlayPacket(m, doc)
	if err != nil {
		sendFailure(w, err)
		return
	}
	send(w, p)
}

func overlayPacket(m *scene.Model, doc *opened) (*packet, error) {
	var mesh geom.Mesh
	for _, object := range m.Objects {
		mesh.Append(object.Mesh)
	}
	mesh = mesh.Welded() // which also drops loose points
	switch {
	case mesh.Area() == 0:
		return nil, errors.New("the model has no faces; export it again with its meshes")
	case slices.ContainsFunc(mesh.Vertices, notFinite):
		return nil, errors.New("some of the model's coordinates are not numbers; export it again")
	case doc.surface() == nil:
		return nil, errors.New("the collision file has no shape to measure the model against")
	}
	mesh = refine(mesh)
	distances, box := distancesTo(doc.surface(), mesh.Vertices), mesh.Bounds()
	p := &packet{}
	p.header = overlayHeader{
		Warnings:  append([]string{}, m.Warnings...),
		Box:       cornersOf(box),
		Vertices:  p.addPoints(mesh.Vertices, box.Center()),
		Triangles: p.addTriangles(mesh.Triangles),
		Distances: p.addFloats(len(distances), func(i int) float64 { return distances[i] }),
		Mean:      meanByArea(mesh, distances),
		Largest:   slices.Max(distances),
	}
	return p, nil
}
