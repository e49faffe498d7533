package shape

import (
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// hknpMesh is hknpCompressedMeshShape. Its tree is in a second object, and a run's value is the surface tag.
type hknpMesh struct{}

var connectivityTables = []string{"headers", "localLinks", "globalLinks"}

func meshData(v object.Value) object.Value { return v.Get("data").Deref() }

func (hknpMesh) weight(v object.Value) int                { return treeWeight(meshData(v).Get("meshTree")) }
func (hknpMesh) keyBits(h *Hierarchy, v object.Value) int { return h.statedKeyBits(v) }
func (hknpMesh) hknpDataClass() string                    { return "hknpCompressedMeshShapeData" }

func (hknpMesh) searchTree(h *Hierarchy, v object.Value) []meshtree.BoxNode { return h.meshBoxes(v) }
func (hknpMesh) repair(e *Editor, n *Node) bool                             { return e.repairMesh(n) }
func (hknpMesh) transform(e *Editor, n *Node, by geom.Similarity)           { e.transformMesh(n, by) }

func (hknpMesh) decode(v object.Value) *leaf {
	data := meshData(v)
	surfaceOf := func(tag uint32) scene.Surface { return scene.Surface{Value: uint64(tag)} }
	l := decodeMesh(data.Get("meshTree"), length(v.Get("convexRadius")), surfaceOf)
	l.mesh.links = data.Find("connectivity.localLinks").Len() + data.Find("connectivity.globalLinks").Len()
	return l
}

func (hknpMesh) check(c *checker, v object.Value) {
	data := meshData(v)
	facts := c.shapes.leafOf(v).mesh
	checkTree(c, data.Get("meshTree"), facts)
	if bits := v.Get("numShapeKeyBits").Int(); bits != facts.tree.BitsPerKey {
		c.fault(ruleKeys, geom.EmptyBox(), "numShapeKeyBits is %d, but the tree's keys have %d bits", bits, facts.tree.BitsPerKey)
	}
	checkHints(c, v, facts)
	checkConnectivity(c, data.Find("connectivity"), len(facts.tree.Sections))
	checkWeldingMap(c, v)
	checkMeshSimd(c, data, facts.Decoded)
}

func checkConnectivity(c *checker, v object.Value, sections int) {
	headers := v.Find("headers")
	local := v.Find("localLinks").Len()
	global := v.Find("globalLinks").Len()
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

// checkMeshSimd lets a mesh's second tree be empty, unless the mesh says that it has one.
func checkMeshSimd(c *checker, data object.Value, decoded *meshtree.Decoded) {
	tree := data.Find("simdTree")
	if !tree.Valid() {
		return
	}
	if !isSet(data.Find("hasSimdTree")) && !simdIsFilled(tree) {
		checkSimdHasRoot(c, tree)
		return
	}
	checkSimd(c, tree, "the primitive with key", primitiveBoxes(decoded), decoded.Dead+decoded.ConvexPieces)
}

// isSet reports whether a version has some flag, and it is on.
func isSet(flag object.Value) bool { return flag.Valid() && flag.Uint() != 0 }

// primitiveBoxes returns the box of each primitive, under the key of its first triangle.
func primitiveBoxes(d *meshtree.Decoded) (leaves []keyedBox) {
	for i, key := range d.Keys {
		triangle := keyedBox{key: int(key &^ 1), box: geom.BoxOf(d.Corners(i))}
		if last := len(leaves) - 1; last >= 0 && leaves[last].key == triangle.key {
			leaves[last].box = leaves[last].box.Union(triangle.box)
		} else {
			leaves = append(leaves, triangle)
		}
	}
	return leaves
}

func (f hknpMesh) write(e *Editor, v object.Value, mesh Triangles, old *meshFacts, build treeBuilder) {
	tags := make([]uint32, len(mesh.Surfaces))
	for i, s := range mesh.Surfaces {
		tags[i] = uint32(tagOf(s))
	}
	if slices.ContainsFunc(mesh.Surfaces, func(s scene.Surface) bool { return s.HasFilter }) {
		e.Warn("this game's meshes have no filter for each triangle, so the _filter_ part of material names is not stored")
	}
	tree := build(tags, false)
	decoded, err := tree.Decode()
	if err != nil {
		object.Fail("%w", err)
	}
	data := e.Holders.Own(v.Get("data"), f.hknpDataClass())
	writeTree(data.Get("meshTree"), tree)
	v.Get("numShapeKeyBits").SetInt(tree.BitsPerKey)
	if old == nil {
		copyOrderFlag(data, e.templates[v.Type.Name])
	}
	writeHints(v, tree, decoded)
	if count := v.Find("numTriangles"); isSet(count) {
		count.SetInt(tree.NumPrimitiveKeys)
	}
	emptyWeldingMap(e, v)
	emptyConnectivity(e, data)
	if data.Has("simdTree") {
		rebuildMeshSimd(e, data, decoded, old)
	}
}

func tagOf(s scene.Surface) int {
	if s.Value > math.MaxUint16 {
		object.Fail("%s doesn't fit the 16 bits that this shape has for a surface; give it a material from surface_0 to surface_65535", s.Name())
	}
	return int(s.Value)
}

// emptyWeldingMap resets the map from keys to welding data that meshes and compounds have up to 2016.
func emptyWeldingMap(e *Editor, v object.Value) {
	weldingMap := v.Find("edgeWeldingMap")
	if !weldingMap.Valid() {
		return
	}
	if weldingMap.Get("valueAndSecondaryKeys").Len() > 0 {
		e.emptied("edge welding map")
	}
	weldingMap.Clear()
	weldingMap.Get("secondaryKeyMask").SetInt(-1)
}

func emptyConnectivity(e *Editor, data object.Value) {
	for _, name := range connectivityTables {
		if table := data.Find("connectivity." + name); table.Len() > 0 {
			e.emptied("connectivity")
			table.Resize(0)
		}
	}
}

// rebuildMeshSimd fills the second tree where the rule for its nodes is known, and otherwise leaves it two empty nodes.
func rebuildMeshSimd(e *Editor, data object.Value, decoded *meshtree.Decoded, old *meshFacts) {
	var leaves []keyedBox
	if shouldFillSimd(e, data, old) {
		leaves = primitiveBoxes(decoded)
	}
	writeSimd(data.Get("simdTree"), leaves)
	data.SetIfPresent("hasSimdTree", min(len(leaves), 1))
}

func shouldFillSimd(e *Editor, data object.Value, old *meshFacts) bool {
	simd := data.Get("simdTree")
	if hasLeafFlag(simd) {
		claimed := data.Find("hasSimdTree")
		return !claimed.Valid() || isSet(claimed) || old == nil
	}
	wasFilled := simdIsFilled(simd)
	if old != nil && wasFilled && confirmsMarks(simd, primitiveBoxes(old.Decoded)) {
		return true
	}
	if wasFilled || e.year == legionYear {
		e.Warn("the file doesn't confirm how this version marks the leaves of a mesh's second (simd) tree, so that tree is written empty, as Watch Dogs 2 has it")
	}
	return false
}

func (hknpMesh) setRadius(e *Editor, v object.Value, radius float64) { e.setMeshRadius(v, radius) }

func (hknpMesh) setSurface(e *Editor, v object.Value, surface uint32) {
	data := e.Holders.Own(v.Get("data"), "hknpCompressedMeshShapeData")
	for _, run := range data.Get("meshTree.primitiveDataRuns").Unshare().Each {
		run.Get("value").SetUint(uint64(surface))
	}
}
