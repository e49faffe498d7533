package decompose

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
)

const (
	// A hull has the lowest of these numbers of vertices that serves. The last is within what every file can store.
	fewVertices  = 60
	mostVertices = 240
	// mostSwelling is the share of an average hull's volume that saving vertices may add.
	mostSwelling = 0.005
)

// enclose returns points whose hull holds a group, and has at most mostVertices unless it is flat.
func (m *model) enclose(g *group, meanVolume float64) []geom.Vec {
	var points []geom.Vec
	for _, p := range g.pieces {
		points = append(points, p.mesh.Vertices...)
	}
	if isFlat(points) {
		return points
	}
	exact, err := hull.Of(points)
	if err != nil {
		return points
	}
	// A part that was made convex by hand keeps its own vertices.
	uncut := len(g.pieces) == 1 && len(g.pieces[0].walls) == 0 && len(exact.Vertices) == len(points)
	for count := fewVertices; ; count *= 2 {
		if len(exact.Vertices) <= count || uncut && len(points) <= mostVertices {
			return exact.Vertices
		}
		fewer, swelling, shift := around(exact, count)
		withinError := m.MaxError == 0 || shift <= (1-shellShare)*m.MaxError
		if count >= mostVertices || swelling <= mostSwelling*meanVolume && withinError {
			return fewer
		}
		// Twice the vertices about halve the swelling, so the next step would not do either.
		if swelling > 2*mostSwelling*meanVolume {
			count = mostVertices / 2
		}
	}
}
