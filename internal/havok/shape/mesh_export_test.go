package shape

import (
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// DecodedMesh returns the geometry of a compressed mesh of either family.
func DecodedMesh(v object.Value) *meshtree.Decoded {
	return classOf(v.Type).(meshClass).decode(v).mesh.Decoded
}
