package shape_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

const orderFlag = "meshTree.primitiveStoresIsFlatConvex"

func hintBits(mesh object.Value, field string) meshtree.BitField {
	words := mesh.Find(field + ".storage.words")
	if !words.Valid() {
		return nil
	}
	return object.Words[uint32](words)
}

func countBits(field meshtree.BitField) (count int) {
	for _, word := range field {
		count += bits.OnesCount32(word)
	}
	return count
}

// room has six flat quads, and only valleys between them.
func room() geom.Mesh { return solids.Box(fixture.UnitCube).Flipped() }

func mustRepairAll(t *testing.T, d *document.Document) *edit.Result {
	t.Helper()
	result, err := repairAll(d)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRepairAddsTheHintsAndKeepsTheOrderFlag(t *testing.T) {
	for _, c := range []struct {
		version              string
		flag, flat, interior int
	}{
		{version: havok2014, flat: 6, interior: 6},
		{version: fixture.WatchDogs2, flag: 255, interior: 6},
		{version: fixture.WatchDogs2, interior: 12},
		{version: fixture.Legion, flag: 255, interior: 6},
	} {
		b := fixture.New(c.version)
		mesh := b.Mesh(room())
		mesh.Get("data").Deref().SetIfPresent(orderFlag, c.flag)
		for _, words := range mesh.Present("triangleIsInterior.storage.words", "quadIsFlat.storage.words") {
			clear(words.Bytes(4))
		}
		d := mustRepairAll(t, documenttest.Parse(t, b.Static(mesh))).Document
		mesh = first(d, "hknpCompressedMeshShape")
		flat := countBits(hintBits(mesh, "quadIsFlat"))
		interior := countBits(hintBits(mesh, "triangleIsInterior"))
		if flat != c.flat || interior != c.interior {
			t.Errorf("%+v: got %d flat quads and %d interior triangles", c, flat, interior)
		}
		if flag := mesh.Get("data").Deref().Find(orderFlag); flag.Valid() && int(flag.Uint()) != c.flag {
			t.Errorf("%+v: the flag became %d", c, flag.Uint())
		}
	}
}

func TestAHullThatBecomesAMeshTakesTheFilesOrderFlag(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	mesh := b.Mesh(room())
	mesh.Get("data").Deref().Get(orderFlag).SetInt(255)
	d := documenttest.Parse(t, b.Static(b.Compound(fixture.Unmoved(mesh, b.Hull(0, fixture.UnitCube.Corners()...))...)))
	model := edit.Model{Model: &scene.Model{Objects: []*scene.Object{{Name: "mesh_1", Mesh: solids.Ell()}}}}
	result, err := edit.Inject(t.Context(), d, model, edit.InjectOptions{Options: edit.Options{Tolerance: 0.001, Scale: 1}})
	if err != nil {
		t.Fatal(err)
	}
	added := first(result.Document, "hknpCompoundShape").Get("instances.elements").Index(1).Get("shape").Deref()
	if flag := added.Get("data").Deref().Get(orderFlag).Uint(); flag != 255 {
		t.Errorf("the new mesh's flag is %d", flag)
	}
}

func TestFalseHintsAreFoundAndMended(t *testing.T) {
	parse := func(data []byte) *document.Document { return documenttest.Parse(t, slices.Clone(data)) }
	markAll := func(field string) func(object.Value) {
		return at(field+".storage.words", 0, word(0, 0xFFFFFFFF))
	}
	turnQuads := func(data object.Value) {
		data.Get(orderFlag).SetInt(255)
		for p := range slices.Chunk(data.Get("meshTree.primitives").Bytes(4), 4) {
			copy(p, []byte{p[2], p[3], p[0], p[1]})
		}
	}
	bent := solids.Box(fixture.UnitCube)
	bent.Vertices[0].Z -= 0.1
	bent.Vertices[0].X -= 0.1
	for version, breakages := range map[string][]breakage{
		havok2014: {{class: "hknpCompressedMeshShape", rule: "hints", phrase: "marked flat", damage: markAll("quadIsFlat")}},
		fixture.WatchDogs2: {
			{class: "hknpCompressedMeshShape", rule: "hints", phrase: "ridge", damage: markAll("triangleIsInterior")},
			{class: "hknpCompressedMeshShapeData", rule: "hints", phrase: "marked flat", damage: turnQuads},
		},
	} {
		b := fixture.New(version)
		data := b.Static(b.Mesh(bent))
		breakAndMend(t, breakages, func() *document.Document { return parse(data) }, parse)
	}
}

// On each real mesh, with its own flat quads, the rule must mark no more than Havok did, and hardly any that Havok left.
func TestInteriorRuleIsNoBolderThanHavoks(t *testing.T) {
	var ours, havoks, onlyOurs int
	for _, row := range documenttest.Collisions(t) {
		d := documenttest.Sample(t, row["file"])
		for _, item := range d.File.Graph.Objects() {
			mesh := item.Value()
			if !mesh.Is("hknpCompressedMeshShape") || countBits(hintBits(mesh, "triangleIsInterior")) == 0 {
				continue
			}
			decoded := shape.DecodedMesh(mesh)
			flat := hintBits(mesh, "quadIsFlat")
			stored := hintBits(mesh, "triangleIsInterior")
			marked := decoded.InteriorTriangles(flat, flat != nil)
			if countBits(marked) > countBits(stored) {
				t.Errorf("%s: %d triangles are marked, against Havok's %d", row["file"], countBits(marked), countBits(stored))
			}
			ours += countBits(marked)
			havoks += countBits(stored)
			for _, key := range decoded.Keys {
				if marked.Has(key) && !stored.Has(key) {
					onlyOurs++
				}
			}
		}
	}
	t.Logf("Havok marks %d, and the rule %d, of which Havok leaves %d", havoks, ours, onlyOurs)
	if ours < 3000 || onlyOurs > ours/100 {
		t.Error("want at least 3,000 marks, and 99% of them in the files")
	}
}

func TestWeldingIsRewrittenWhereTheRuleReproducesIt(t *testing.T) {
	for name, kept := range map[string]bool{"FldObj_CliffWhite_C_04C": true, "TwnObj_Village_SheikerMayorHouse_A_01C": false} {
		result := mustRepairAll(t, documenttest.Sample(t, "real/botw/"+name+".hkx"))
		mesh := first(result.Document, "hkpBvCompressedMeshShape")
		decoded := shape.DecodedMesh(mesh)
		hasWelding := mesh.Get("weldingType").Int() == 0 && decoded.WeldingAgreement() == 1
		if hasWelding != kept || decoded.HasWelding() != kept || says(result.Warnings, "welding data") == kept {
			t.Errorf("%s: welding is %v, with the warnings %q", name, hasWelding, result.Warnings)
		}
	}
}
