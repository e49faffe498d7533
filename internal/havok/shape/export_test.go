package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
	"github.com/hkxkit/hkxkit/internal/havok/object"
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

// CreateLike returns a new shape of a node's class, and for a compound the entry that adding a child gives it.
// Without useTemplate it is made as for a file that has no shape to copy; ok is false if it can't be.
func (e *Editor) CreateLike(n *Node, useTemplate bool) (created, entry object.Value, ok bool) {
	name := n.value.Type.Name
	if !useTemplate {
		delete(e.templates, name)
	}
	if classByName(name) == nil || !e.knows(name) || e.isReadOnly(n) {
		return object.Value{}, object.Value{}, false
	}
	created = e.create(name)
	if class, isCompound := classOf(created.Type).(compoundClass); isCompound {
		index := class.add(created, n.Children[0].value.Item)
		entry = class.entries(created).Index(index)
	}
	return created, entry, true
}
