package decompose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
)

// roughness is the smallest detail that the search heeds, as a part of a piece's diagonal.
const roughness = 1e-3

// piece is the part of the model that is behind all of some walls.
type piece struct {
	*model
	// Besides the clipped surface, mesh has struts: triangles without area, along the lines where two walls meet inside the solid.
	// Later cuts through them give the corners that lie on no surface.
	mesh  geom.Mesh
	walls []geom.Plane

	shell    geom.Mesh    // the rough hull
	limits   []geom.Plane // its planes, and the walls
	center   geom.Vec
	cost     float64
	blur     float64 // the tolerance of estimates
	landmark []bool  // per vertex, whether it is one of the few that the search looks at
}

func (m *model) newPiece(mesh geom.Mesh, walls []geom.Plane) *piece {
	p := &piece{model: m, mesh: mesh, walls: walls}
	p.shell, p.cost = m.measure(mesh.Vertices, 0)
	p.limits, p.center = append(p.shellPlanes(), walls...), mass.OfMesh(p.shell).Center
	p.blur = 0.06 * stoutness(p.shell)
	p.landmark = landmarks(mesh, p.shell.Vertices)
	return p
}

// measure returns the rough hull of some points, and its volume with a thin skin around it. A blur makes it quicker.
func (m *model) measure(points []geom.Vec, blur float64) (shell geom.Mesh, cost float64) {
	shell, err := hull.Rough(points, max(blur, roughness*geom.BoxOf(points...).Diagonal()/2, m.tolerance))
	if err != nil {
		// The points are flat, or nearly so: finite ones have a hull once thickened.
		shell, _ = hull.Rough(hull.Thicken(points, 0), 0)
	}
	return shell, shell.Volume() + skin*m.size*shell.Area()
}

// stoutness is the depth by which a hull's surface would have to move to double its volume.
func stoutness(shell geom.Mesh) float64 { return shell.Volume() / shell.Area() }

// landmarks picks the corners of the hull, and the sharpest vertex in each cell of a coarse grid.
func landmarks(m geom.Mesh, corners []geom.Vec) []bool {
	const few, cells = 200, 8
	if len(m.Vertices) <= few {
		return slices.Repeat([]bool{true}, len(m.Vertices))
	}
	// The angles around a vertex add up to less, the more it sticks out.
	angles := make([]float64, len(m.Vertices))
	for _, t := range m.Triangles {
		for k, v := range t {
			a, b := r3.Sub(m.Vertices[t[(k+1)%3]], m.Vertices[v]), r3.Sub(m.Vertices[t[(k+2)%3]], m.Vertices[v])
			angles[v] += math.Atan2(length(r3.Cross(a, b)), r3.Dot(a, b))
		}
	}
	isCorner := make(map[geom.Vec]bool, len(corners))
	for _, c := range corners {
		isCorner[c] = true
	}
	landmark, bounds, sharpest := make([]bool, len(m.Vertices)), m.Bounds(), map[[3]int32]int{}
	for v, p := range m.Vertices {
		landmark[v] = isCorner[p]
		cell := cellOf(p, bounds, cells)
		if rival, ok := sharpest[cell]; !ok || angles[v] < angles[rival] {
			sharpest[cell] = v
		}
	}
	for _, v := range sharpest {
		landmark[v] = true
	}
	return landmark
}
