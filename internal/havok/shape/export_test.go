package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
)

// StoredMass is a shape's own mass properties, unpacked.
type StoredMass struct {
	Mass, Volume    float64
	Centre, Moments geom.Vec
}

// StoredMass returns what a node's shape stores, if it does, and what its geometry gives.
func (h *Hierarchy) StoredMass(n *Node) (stored *StoredMass, computed mass.Properties) {
	if v := storedMass(n.value); v.Valid() {
		stored = &StoredMass{Mass: v.Get("mass").Float(), Volume: v.Get("volume").Float(), Centre: packedVec(v.Get("centerOfMass")), Moments: packedVec(v.Get("inertia"))}
	}
	return stored, h.solid(n.value)
}
