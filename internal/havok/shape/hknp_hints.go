package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Havok 2014 lists a mesh's flat quads in quadIsFlat. Later versions read them from the order of their corners, where this flag is set.
const orderFlag = "meshTree.primitiveStoresIsFlatConvex"

// hintField is a table of a mesh with a bit for each triangle key, or for each primitive.
type hintField struct {
	name       string
	keysPerBit int
}

var (
	triangleIsInterior = hintField{name: "triangleIsInterior", keysPerBit: 1}
	quadIsFlat         = hintField{name: "quadIsFlat", keysPerBit: 2}
)

func (f hintField) storage(v object.Value) object.Value { return v.Find(f.name + ".storage") }

func (f hintField) bitsFor(tree *meshtree.Tree) int { return int(tree.MaxKeyValue)/f.keysPerBit + 1 }

// read returns the bits, or none where the version lacks the field. It reports a wrong length.
func (f hintField) read(c *checker, v object.Value, tree *meshtree.Tree) meshtree.BitField {
	storage := f.storage(v)
	if !storage.Valid() {
		return nil
	}
	bits := meshtree.BitField(object.Words[uint32](storage.Get("words")))
	stated := storage.Get("numBits").Int()
	if needed := f.bitsFor(tree); stated != needed || bits.Len() < needed {
		c.fault(ruleTables, geom.EmptyBox(), "%s has %d bits in %d words, but the keys need %d bits", f.name, stated, len(bits), needed)
	}
	return bits
}

func (f hintField) write(v object.Value, tree *meshtree.Tree, bits meshtree.BitField) {
	storage := f.storage(v)
	if !storage.Valid() {
		return
	}
	count := f.bitsFor(tree)
	sized := meshtree.NewBitField(count)
	copy(sized, bits)
	object.SetWords(storage.Get("words"), sized)
	storage.Get("numBits").SetInt(count)
}

func checkHints(c *checker, v object.Value, facts *meshFacts) {
	hints := meshtree.Hints{
		Interior:  triangleIsInterior.read(c, v, facts.tree),
		FlatQuads: quadIsFlat.read(c, v, facts.tree),
	}
	if isSet(meshData(v).Find(orderFlag)) {
		hints.FlatQuads = facts.tree.FlatQuadsByOrder()
	}
	c.addMeshFaults(facts.CheckHints(hints))
}

// writeHints leaves the order flag as the file has it: a built tree's order is true, whether or not a game heeds it.
func writeHints(v object.Value, tree *meshtree.Tree, decoded *meshtree.Decoded) {
	flat := tree.FlatQuadsByOrder()
	quadIsFlat.write(v, tree, flat)
	if triangleIsInterior.storage(v).Valid() {
		engineKnowsFlat := quadIsFlat.storage(v).Valid() || isSet(meshData(v).Find(orderFlag))
		triangleIsInterior.write(v, tree, decoded.InteriorTriangles(flat, engineKnowsFlat))
	}
}

// copyOrderFlag gives a new mesh's data the flag of another mesh in the file, if there is one.
func copyOrderFlag(data, template object.Value) {
	if flag := template.Find("data").Deref().Find(orderFlag); flag.Valid() {
		data.Get(orderFlag).CopyFrom(flag)
	}
}
