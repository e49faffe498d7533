package meshtree

import "math/bits"

func (c *checker) keys() {
	t := c.tree
	least, most := t.countKeys()
	if t.NumPrimitiveKeys < least.count || t.NumPrimitiveKeys > most.count {
		c.add(RuleKeys, emptyDomain, "the mesh counts %d triangle keys, but has %d", t.NumPrimitiveKeys, least.count)
	}
	if least.count == 0 {
		return
	}
	if t.MaxKeyValue < least.highest || t.MaxKeyValue > most.highest {
		c.add(RuleKeys, emptyDomain, "the mesh gives %d as its highest triangle key, but that is %d", t.MaxKeyValue, least.highest)
	}
	if need := keyBits(min(max(t.MaxKeyValue, least.highest), most.highest)); t.BitsPerKey != need {
		c.add(RuleKeys, emptyDomain, "the mesh gives its triangle keys %d bits, but they take %d", t.BitsPerKey, need)
	}
}

type keyCount struct {
	count   int
	highest uint32
}

// countKeys returns a range, because a primitive without triangles does not show whether it has one key or two.
func (t *Tree) countKeys() (least, most keyCount) {
	for number := range t.Sections {
		s := &t.Sections[number]
		for i := range s.NumPrimitive {
			if n := t.primitive(s, i).triangles(); n > 0 {
				last := key(number, i) + uint32(n-1)
				least, most = keyCount{least.count + n, last}, keyCount{most.count + n, last}
			} else {
				least.count++
				most = keyCount{most.count + 2, key(number, i) + 1}
			}
		}
	}
	return least, most
}

func keyBits(highest uint32) int { return bits.Len32(highest + 1) }
