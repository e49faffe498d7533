package decompose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
)

// piece is what is left of a part behind all of some walls.
type piece struct {
	*part
	// Besides the clipped surface, mesh has struts: triangles without area, along the lines where two walls meet inside the solid.
	// Later cuts through them give the corners that lie on no surface.
	mesh    geom.Mesh
	walls   []geom.Plane
	objects []int // of the faces that it was cut from; the first has the most
	shell   shell
	blocked float64 // the cost of the passages that the shell blocks

	// These are set by prepare, for a piece that may be cut.
	limits   []geom.Plane // the shell's planes, and the walls
	center   geom.Vec
	blur     float64 // the tolerance of estimates
	landmark []bool  // per vertex, whether it is one of the few that the search looks at
}

func (p *part) newPiece(mesh geom.Mesh, walls []geom.Plane, objects []int) *piece {
	s := p.newShell(mesh.Vertices, 0)
	return &piece{part: p, mesh: mesh, walls: walls, objects: objects, shell: s, blocked: p.passages.tollOf(p.passages.blockedBy(s))}
}

func (p *piece) cost() float64 { return p.shell.cost + p.blocked }

func (p *piece) prepare() {
	const blurShare = 0.06
	if p.landmark != nil {
		return
	}
	p.limits = append(p.shell.planes(), p.walls...)
	p.center = mass.OfMesh(p.shell.Mesh).Center
	p.blur = blurShare * p.shell.stoutness()
	p.landmark = landmarks(p.mesh, p.newShell(p.shell.Vertices, p.blur/2))
}

// landmarks picks the corners of the hull, and the sharpest vertex in each cell of a coarse grid.
func landmarks(m geom.Mesh, s shell) []bool {
	const few, cells = 200, 8
	if len(m.Vertices) <= few {
		return slices.Repeat([]bool{true}, len(m.Vertices))
	}
	// The angles around a vertex add up to less, the more it sticks out.
	angles := make([]float64, len(m.Vertices))
	for i, t := range m.Triangles {
		area := length(m.Normal(i))
		for k, v := range t {
			a := r3.Sub(m.Vertices[t[(k+1)%3]], m.Vertices[v])
			b := r3.Sub(m.Vertices[t[(k+2)%3]], m.Vertices[v])
			angles[v] += math.Atan2(area, r3.Dot(a, b))
		}
	}
	isCorner := make(map[geom.Vec]bool, len(s.Vertices))
	for _, c := range s.Vertices {
		isCorner[c] = true
	}
	landmark := make([]bool, len(m.Vertices))
	cellSize := geom.Largest(s.bounds.Size()) / cells
	sharpest := map[[3]float64]int{}
	for v, p := range m.Vertices {
		landmark[v] = isCorner[p]
		cell := cellOf(r3.Sub(p, s.bounds.Min), cellSize)
		if rival, ok := sharpest[cell]; !ok || angles[v] < angles[rival] {
			sharpest[cell] = v
		}
	}
	for _, v := range sharpest {
		landmark[v] = true
	}
	return landmark
}
