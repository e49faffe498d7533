package scenery

import (
	"bytes"
	"fmt"
)

// OBJ returns the model as a 3D program would save it: Y up, to a tenth of a millimetre, with an object for each material.
func (m *Model) OBJ() []byte {
	var text bytes.Buffer
	first := uint32(1)
	for _, o := range m.Objects {
		fmt.Fprintf(&text, "o %s\nusemtl %s\n", o.Material, o.Material)
		for _, v := range o.Mesh.Vertices {
			fmt.Fprintf(&text, "v %.4f %.4f %.4f\n", v.X, v.Z, 0-v.Y)
		}
		for _, t := range o.Mesh.Triangles {
			fmt.Fprintf(&text, "f %d %d %d\n", first+t[0], first+t[1], first+t[2])
		}
		first += uint32(len(o.Mesh.Vertices))
	}
	return text.Bytes()
}
