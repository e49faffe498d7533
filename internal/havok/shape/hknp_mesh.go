package shape

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// hknpMesh is hknpCompressedMeshShape. Its tree is in a second object, and a run's value is the surface tag.
type hknpMesh struct{}

// bitFields are the tables with a bit for each triangle key, or for each primitive.
var bitFields = []struct {
	name       string
	keysPerBit int
}{{"triangleIsInterior", 1}, {"quadIsFlat", 2}}

var connectivityTables = []string{"headers", "localLinks", "globalLinks"}

func meshData(v object.Value) object.Value { return v.Get("data").Deref() }

func (hknpMesh) weight(v object.Value) int { return treeWeight(meshData(v).Get("meshTree")) }

func (hknpMesh) decode(v object.Value) *leaf {
	data := meshData(v)
	l := decodeMesh(data.Get("meshTree"), length(v.Get("convexRadius")), func(tag uint32) scene.Surface { return scene.Surface{Value: uint64(tag)} })
	l.mesh.links = data.Find("connectivity.localLinks").Len() + data.Find("connectivity.globalLinks").Len()
	return l
}

func (hknpMesh) check(c *checker, v object.Value) {
	data, facts := meshData(v), c.leafOf(v).mesh
	checkTree(c, data.Get("meshTree"), facts)
	if bits := v.Get("numShapeKeyBits").Int(); bits != facts.tree.BitsPerKey {
		c.fault(ruleKeys, geom.EmptyBox(), "numShapeKeyBits is %d, but the tree's keys have %d bits", bits, facts.tree.BitsPerKey)
	}
	for _, field := range bitFields {
		if storage := v.Find(field.name + ".storage"); storage.Valid() {
			want, bits, words := int(facts.tree.MaxKeyValue)/field.keysPerBit+1, storage.Get("numBits").Int(), storage.Get("words").Len()
			if bits != want || words*32 < want {
				c.fault(ruleTables, geom.EmptyBox(), "%s has %d bits in %d words, but the keys need %d bits", field.name, bits, words, want)
			}
		}
	}
	checkConnectivity(c, data.Find("connectivity"), len(facts.tree.Sections))
	checkWeldingMap(c, v)
	if tree := data.Find("simdTree"); tree.Valid() {
		claimed := data.Find("hasSimdTree")
		checkSimd(c, tree, "the primitive with key", primitiveBoxes(facts.Decoded), facts.Dead+facts.ConvexPieces, claimed.Valid() && claimed.Uint() != 0)
	}
}

func checkConnectivity(c *checker, v object.Value, sections int) {
	headers, local, global := v.Find("headers"), v.Find("localLinks").Len(), v.Find("globalLinks").Len()
	if headers.Len()+local+global > 0 && headers.Len() != sections {
		c.fault(ruleTables, geom.EmptyBox(), "the connectivity has %d headers for %d sections", headers.Len(), sections)
		return
	}
	for i, header := range headers.Each {
		if header.Get("baseLocal").Int() > local || header.Get("baseGlobal").Int() > global {
			c.fault(ruleTables, geom.EmptyBox(), "the connectivity of section %d starts beyond the end of its links", i)
			return
		}
	}
}

func checkWeldingMap(c *checker, v object.Value) {
	entries := v.Find("edgeWeldingMap.valueAndSecondaryKeys").Len()
	for _, start := range v.Find("edgeWeldingMap.primaryKeyToIndex").Each {
		if start.Int() > entries {
			c.fault(ruleTables, geom.EmptyBox(), "the edge welding map points beyond its %d entries", entries)
			return
		}
	}
}

// emptyWeldingMap resets the map from keys to welding data that meshes and compounds have up to 2016.
func emptyWeldingMap(e *Editor, v object.Value) {
	if weldingMap := v.Find("edgeWeldingMap"); weldingMap.Valid() {
		if weldingMap.Get("valueAndSecondaryKeys").Len() > 0 {
			e.emptied("edge welding map")
		}
		weldingMap.Clear()
		weldingMap.Get("secondaryKeyMask").SetInt(-1)
	}
}

// primitiveBoxes returns the box of each primitive, under the key of its first triangle.
func primitiveBoxes(d *meshtree.Decoded) (leaves []keyedBox) {
	for i, key := range d.Keys {
		box := geom.BoxOf(d.Corners(i))
		if last := len(leaves) - 1; last >= 0 && leaves[last].key == int(key&^1) {
			leaves[last].box = leaves[last].box.Union(box)
		} else {
			leaves = append(leaves, keyedBox{int(key &^ 1), box})
		}
	}
	return leaves
}

func (hknpMesh) write(e *Editor, v object.Value, mesh Triangles, old *meshFacts, build func([]uint32) *meshtree.Tree) {
	tags := make([]uint32, len(mesh.Surfaces))
	for i, s := range mesh.Surfaces {
		tags[i] = uint32(tagOf(s))
	}
	if slices.ContainsFunc(mesh.Surfaces, func(s scene.Surface) bool { return s.HasFilter }) {
		e.Warn("this game's meshes have no filter for each triangle, so the _filter_ part of material names is not stored")
	}
	tree := build(tags)
	data := e.Holders.Own(v.Get("data"), "hknpCompressedMeshShapeData")
	if flat := data.Find("meshTree.primitiveStoresIsFlatConvex"); old != nil && flat.Valid() && flat.Uint() != 0 {
		e.emptied("flat-quad hints")
	}
	writeTree(data.Get("meshTree"), tree)
	v.Get("numShapeKeyBits").SetInt(tree.BitsPerKey)
	for _, field := range bitFields {
		if storage := v.Find(field.name + ".storage"); storage.Valid() {
			if old != nil && slices.ContainsFunc(storage.Get("words").Bytes(4), func(b byte) bool { return b != 0 }) {
				e.emptied(field.name + " hints")
			}
			bits := int(tree.MaxKeyValue)/field.keysPerBit + 1
			storage.Get("words").Reset((bits + 31) / 32)
			storage.Get("numBits").SetInt(bits)
		}
	}
	if count := v.Find("numTriangles"); count.Valid() && count.Int() != 0 {
		count.SetInt(tree.NumPrimitiveKeys)
	}
	emptyWeldingMap(e, v)
	for _, name := range connectivityTables {
		if table := data.Find("connectivity." + name); table.Len() > 0 {
			e.emptied("connectivity")
			table.Resize(0)
		}
	}
	if data.Has("simdTree") {
		rebuildMeshSimd(e, data, tree, old)
	}
}

func tagOf(s scene.Surface) int {
	if s.Value > 0xFFFF {
		object.Fail("%s doesn't fit the 16 bits that this shape has for a surface; give it a material from surface_0 to surface_65535", s.Name())
	}
	return int(s.Value)
}

// rebuildMeshSimd fills the second tree where the rule for its nodes is known, and otherwise leaves it two empty nodes.
func rebuildMeshSimd(e *Editor, data object.Value, tree *meshtree.Tree, old *meshFacts) {
	simd, claimed := data.Get("simdTree"), data.Find("hasSimdTree")
	fill := claimed.Valid() && (claimed.Uint() != 0 || old == nil)
	if !hasLeafFlag(simd) {
		fill = old != nil && confirmsMarks(simd, primitiveBoxes(old.Decoded))
		if !fill && (simdIsFilled(simd) || e.year == legionYear) {
			e.Warn("the file doesn't confirm how this version marks the leaves of a mesh's second (simd) tree, so that tree is written empty, as Watch Dogs 2 has it")
		}
	} else if !claimed.Valid() {
		fill = true
	}
	var leaves []keyedBox
	if fill {
		decoded, err := tree.Decode()
		if err != nil {
			object.Fail("%w", err)
		}
		leaves = primitiveBoxes(decoded)
	}
	writeSimd(simd, leaves)
	if claimed.Valid() {
		claimed.SetInt(min(len(leaves), 1))
	}
}

func (hknpMesh) keyBits(h *Hierarchy, v object.Value) int { return h.statedKeyBits(v) }
func (hknpMesh) hknpDataClass() string                    { return "hknpCompressedMeshShapeData" }

func (hknpMesh) searchTree(h *Hierarchy, v object.Value) []meshtree.BoxNode { return h.meshBoxes(v) }
func (hknpMesh) repair(e *Editor, n *Node) bool                             { return e.repairMesh(n) }

func (hknpMesh) transform(e *Editor, n *Node, by geom.Similarity) { e.transformMesh(n, by) }
