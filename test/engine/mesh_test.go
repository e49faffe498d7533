package engine

import (
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

const raysEachMesh = 2000

func wantAgreement(t *testing.T, e *engine, name string, m storedMesh) {
	t.Helper()
	verdict := e.judgeMesh(m, raysEachMesh)
	t.Logf("%s, %d triangles: %+v", name, len(m.geometry.Triangles), verdict)
	if !verdict.passed() {
		t.Errorf("%s: the engine and brute force disagree", name)
	}
}

func TestBuiltMeshes(t *testing.T) {
	e := start(t)
	ramp := flatFloor().Transformed(fixture.Turn(geom.V(1, 2, 0), 20, geom.V(300, -200, 40)))
	models := map[string]geom.Mesh{"terrain": terrain(60, 60), "city": city(250), "ramp": ramp, "chair": solids.Chair()}
	for name, model := range models {
		wantAgreement(t, e, name, builtMesh(t, model))
	}
	for _, version := range []string{fixture.WatchDogs, fixture.Legion} {
		built := build(t, city(60), bench(t, version), hkxkit.BuildOptions{As: hkxkit.KindMesh})
		wantAgreement(t, e, version, largestMesh(t, reread(t, built)))
	}
}

func TestInjectedMeshes(t *testing.T) {
	e := start(t)
	town := build(t, city(100), bench(t, fixture.WatchDogs2), hkxkit.BuildOptions{As: hkxkit.KindMesh})
	// Most vertices stay, so most sections keep their old grids.
	bendOneSide := func(p geom.Vec) geom.Vec {
		if p.X > 60 {
			return bend(p)
		}
		return p
	}
	wantAgreement(t, e, "town", largestMesh(t, reread(t, injected(t, town, bendOneSide))))
	wantAgreement(t, e, "bench", largestMesh(t, reread(t, injected(t, bench(t, fixture.WatchDogs), bend))))
}

func TestSimplifiedMeshes(t *testing.T) {
	e := start(t)
	house, _ := scenery.House(1).Whole()
	for name, c := range map[string]struct {
		model  geom.Mesh
		limits hkxkit.ModelOptions
	}{
		"house, by budget": {model: house, limits: hkxkit.ModelOptions{MaxTriangles: 600}},
		"house, by error":  {model: house, limits: hkxkit.ModelOptions{MaxError: 0.05}},
		"terrain":          {model: terrain(40, 40), limits: hkxkit.ModelOptions{MaxTriangles: 400}},
	} {
		built := build(t, c.model, bench(t, fixture.WatchDogs2), hkxkit.BuildOptions{As: hkxkit.KindMesh, ModelOptions: c.limits})
		m := largestMesh(t, reread(t, built))
		if before, after := len(c.model.Triangles), len(m.geometry.Triangles); after > before/2 {
			t.Errorf("%s: %d of %d triangles are left, so it was hardly simplified", name, after, before)
		}
		wantAgreement(t, e, name, m)
	}
}

// Havok's own trees show that the judge asks for nothing that real files lack.
func TestRealMeshesAsTheyAreAndEdited(t *testing.T) {
	e := start(t)
	for _, name := range []string{"real/botw/FldObj_CliffWhite_C_04C.hkx", "real/fallout4/Crane03_simplified.hkx", "real/darksouls3/h30_00_00_00_002302.hkx"} {
		havoks := largestMesh(t, documenttest.Sample(t, name))
		havoks.flatQuads = noFlatQuads
		wantAgreement(t, e, name, havoks)
		wantAgreement(t, e, name+" edited", largestMesh(t, reread(t, injected(t, sample(t, name), bend))))
	}
}

func TestSimdTrees(t *testing.T) {
	const name = "real/eldenring/aeg230_298_l.hkx"
	e := start(t)
	havoks := underSimdTree(t, documenttest.Sample(t, name))
	havoks.flatQuads = noFlatQuads
	wantAgreement(t, e, "Havok's", havoks)
	wantAgreement(t, e, "ours", underSimdTree(t, reread(t, injected(t, sample(t, name), bend))))
}

func TestAStaleTreeFails(t *testing.T) {
	e := start(t)
	m := builtMesh(t, terrain(30, 30))
	m.lift = 0.02
	if verdict := e.judgeMesh(m, raysEachMesh); verdict.rays.failed == 0 {
		t.Errorf("with the vertices 20 mm off, no ray failed: %+v", verdict)
	}
	m.lift = 0.4
	if verdict := e.judgeMesh(m, raysEachMesh); verdict.casts.failed == 0 || verdict.drops.failed == 0 {
		t.Errorf("with the vertices 0.4 m off, casts or drops passed: %+v", verdict)
	}
}

func TestAnUntrueOrderOfQuadsFails(t *testing.T) {
	m := builtMesh(t, terrain(30, 30))
	for quad := range slices.Chunk(m.tree.Primitives, 4) {
		if quad[2] != quad[3] {
			copy(quad, []byte{quad[2], quad[3], quad[0], quad[1]})
		}
	}
	if verdict := start(t).judgeMesh(m, raysEachMesh); verdict.rays.failed == 0 {
		t.Errorf("with bent quads marked flat, no ray failed: %+v", verdict)
	}
}

// This is why verify only warns of this file, whose boxes were fitted before its vertices were rounded.
func TestBoxesShortByRoundingLetNoBodyThrough(t *testing.T) {
	const rays = 20_000
	m := largestMesh(t, documenttest.Sample(t, "../data/alarms/h_m0600.hkx"))
	m.flatQuads = noFlatQuads
	verdict := start(t).judgeMesh(m, rays)
	t.Logf("%+v", verdict)
	if !verdict.casts.passed() || !verdict.drops.passed() || verdict.rays.failed > rays/1000 {
		t.Error("want every cast and drop to pass, and all but one ray in a thousand")
	}
}
