package decompose

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
)

// cutWithin is how near to a cut a vertex is taken to lie on it, as a share of its part's diagonal.
const cutWithin = 2e-5

// part is triangles that hang together. It is either a solid, which hulls must fill, or a sheet, which they must only hold.
type part struct {
	*model
	skin
	bounds    geom.Box
	tolerance float64
	solid     *solid // nil for a sheet
}

func (m *model) newPart(faces []int32) *part {
	p := m.newSheet(subset(m.mesh, faces))
	objectOf := make([]int, len(faces))
	for i, face := range faces {
		objectOf[i] = m.objectOf[face]
	}
	p.skin = newSkin(p.skin.mesh, objectOf, p.tolerance)
	if p.encloses() {
		p.solid = newSolid(p.boundary())
	}
	return p
}

func (m *model) newSheet(mesh geom.Mesh) *part {
	bounds := mesh.Bounds()
	tolerance := max(cutWithin*bounds.Diagonal(), 3*hull.Rounding(mesh.Vertices))
	return &part{model: m, skin: skin{mesh: mesh}, bounds: bounds, tolerance: tolerance}
}

// looseParts returns the faces of each set that shared vertices connect.
func looseParts(m geom.Mesh) [][]int32 {
	connected := newSets(len(m.Vertices))
	for _, t := range m.Triangles {
		connected.join(int32(t[0]), int32(t[1]))
		connected.join(int32(t[0]), int32(t[2]))
	}
	return gather(len(m.Triangles), func(face int32) int32 { return connected.find(int32(m.Triangles[face][0])) })
}

// subset returns some faces, with only the vertices that they use.
func subset(m geom.Mesh, faces []int32) geom.Mesh {
	some := geom.Mesh{Triangles: make([][3]uint32, len(faces))}
	numbers := make(map[uint32]uint32, len(faces))
	for i, face := range faces {
		for k, v := range m.Triangles[face] {
			number, known := numbers[v]
			if !known {
				number = uint32(len(some.Vertices))
				numbers[v] = number
				some.Vertices = append(some.Vertices, m.Vertices[v])
			}
			some.Triangles[i][k] = number
		}
	}
	return some
}
