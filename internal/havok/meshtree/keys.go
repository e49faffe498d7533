package meshtree

import (
	"cmp"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// keyCount is how many triangle keys a tree has, and the highest of them.
type keyCount struct {
	count   int
	highest uint32
}

// countKeys counts the keys, given how many each primitive has.
func (t *Tree) countKeys(keysOf func(primitive) int) (keys keyCount) {
	for number := range t.Sections {
		s := &t.Sections[number]
		for i := range s.NumPrimitive {
			if count := keysOf(t.primitive(s, i)); count > 0 {
				keys.count += count
				keys.highest = key(number, i) + uint32(count-1)
			}
		}
	}
	return keys
}

// checkKeys allows a range. Havok counts the keys before it quantises, which can take the area from a triangle:
// a dead primitive had one key or two, and so, rarely, had what is left as a lone triangle.
func (c *checker) checkKeys() {
	t := c.tree
	living := t.countKeys(primitive.triangles)
	least := t.countKeys(func(p primitive) int { return max(p.triangles(), 1) })
	usual := t.countKeys(func(p primitive) int { return cmp.Or(p.triangles(), 2) })
	most := t.countKeys(func(primitive) int { return 2 })

	switch stated := t.NumPrimitiveKeys; {
	case stated < least.count || stated > most.count:
		c.faults.add(scene.RuleKeys, emptyDomain, "the mesh counts %d triangle keys, but has %d", stated, least.count)
	case stated > usual.count:
		c.faults.tolerate(scene.RuleKeys, emptyDomain,
			"the mesh counts %d triangle keys and has %d, as Havok's own do where half of a quad lost its area", stated, least.count)
	}
	if least.count == 0 {
		return
	}
	switch stated := t.MaxKeyValue; {
	case stated < living.highest || stated > most.highest:
		c.faults.add(scene.RuleKeys, emptyDomain, "the mesh gives %d as its highest triangle key, but that is %d", stated, living.highest)
	case stated > usual.highest:
		c.faults.tolerate(scene.RuleKeys, emptyDomain,
			"the mesh's highest triangle key, %d, is one too high, as in Havok's own where half of a quad lost its area", stated)
	}
	needed := keyBits(min(max(t.MaxKeyValue, living.highest), most.highest))
	if t.BitsPerKey != needed {
		c.faults.add(scene.RuleKeys, emptyDomain, "the mesh gives its triangle keys %d bits, but they take %d", t.BitsPerKey, needed)
	}
}
