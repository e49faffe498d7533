package meshtree_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/shapetest"
)

// brokenSample is the one sample whose tree doesn't fit its geometry.
const brokenSample = "real/eldenring/test.hkx"

func forEachRealTree(t *testing.T, use func(name string, tree *meshtree.Tree, d *meshtree.Decoded)) {
	t.Helper()
	count := 0
	for _, name := range samples.Names(t) {
		if strings.HasPrefix(name, "real/") {
			for _, tree := range shapetest.MeshTrees(t, name) {
				use(name, tree, decode(t, tree))
				count++
			}
		}
	}
	if count == 0 {
		t.Fatal("the samples hold no mesh")
	}
}

// marginOf returns the convex radius that Havok left around a mesh.
func marginOf(tree *meshtree.Tree, d *meshtree.Decoded) float64 {
	return max(0, -tree.Domain.Box().Overhang(d.Bounds()))
}

func TestSamplesPassCheck(t *testing.T) {
	forEachRealTree(t, func(name string, tree *meshtree.Tree, _ *meshtree.Decoded) {
		if faults := tree.Check(); len(faults) > 0 != (name == brokenSample) {
			t.Errorf("%s has the faults %v", name, faults)
		}
	})
}

func TestSamplesRebuildWithTheSameTriangles(t *testing.T) {
	forEachRealTree(t, func(name string, _ *meshtree.Tree, d *meshtree.Decoded) {
		t.Run(name, func(t *testing.T) {
			got := build(t, d.Mesh, d.Values, fine)
			wantSameTriangles(t, d.Mesh, d.Values, got)
			wantTruthfulOrder(t, got)
			if got.report.MaxError > millimetre || got.report.Pages != 1 {
				t.Errorf("%+v", got.report)
			}
		})
	})
}

func TestTreesMatchHavoks(t *testing.T) {
	var logCost, logSize, meshes float64
	forEachRealTree(t, func(name string, havok *meshtree.Tree, d *meshtree.Decoded) {
		if len(d.Triangles) <= 400 {
			return
		}
		ours := build(t, d.Mesh, d.Values, meshtree.Options{Tolerance: millimetre, Margin: marginOf(havok, d)}).tree
		costRatio := cost(ours) / cost(havok)
		sizeRatio := size(ours) / size(havok)
		t.Logf("%s: cost %.1f / %.1f = %.3f, bytes %.0f / %.0f = %.3f", name, cost(ours), cost(havok), costRatio, size(ours), size(havok), sizeRatio)
		logCost += math.Log(costRatio)
		logSize += math.Log(sizeRatio)
		meshes++
	})
	meanCost, meanSize := math.Exp(logCost/meshes), math.Exp(logSize/meshes)
	t.Logf("geometric mean of %v meshes: cost %.3f, bytes %.3f", meshes, meanCost, meanSize)
	if !(meanCost <= 0.82 && meanSize <= 0.87) {
		t.Error("want at most 0.82 times Havok's cost and 0.87 times its bytes")
	}
}

func TestMeasuresAgreeWithKnownFigures(t *testing.T) {
	tree := shapetest.MeshTrees(t, "real/darksouls3/h30_00_00_00_000300.hkx")[0]
	if math.Abs(cost(tree)-30.3) > 0.05 || size(tree) != 377_495 {
		t.Errorf("cost %v and %v bytes, want 30.3 and 377495", cost(tree), size(tree))
	}
}

func TestEditingTheLargestSample(t *testing.T) {
	tree := shapetest.MeshTrees(t, "real/darksouls3/h30_00_00_00_000202.hkx")[0]
	opt := meshtree.Options{Tolerance: millimetre, Margin: marginOf(tree, decode(t, tree))}
	last, drift := editCorner(t, tree, opt, slices.Repeat([]float64{0.7}, 10))
	t.Logf("drift %.2g, %d shared vertices, size ×%.2f", drift, len(last.tree.SharedVertices), size(last.tree)/size(tree))
	if last.tree.Domain == tree.Domain || drift > millimetre/16 || size(last.tree) > size(tree) {
		t.Error("want a new domain, a drift within a sixteenth of the tolerance, and no more bytes")
	}
}

// The house also has welding data from triangles that merely pass near an edge, which the rule leaves out.
func TestWeldingRuleOnTheSamples(t *testing.T) {
	var meshes, reproduced int
	var triangles, agreeing float64
	forEachRealTree(t, func(name string, _ *meshtree.Tree, d *meshtree.Decoded) {
		if !d.HasWelding() {
			return
		}
		agreement := d.WeldingAgreement()
		meshes++
		triangles += float64(len(d.Triangles))
		agreeing += agreement * float64(len(d.Triangles))
		if agreement >= 0.99 {
			reproduced++
		} else if !strings.Contains(name, "MayorHouse") {
			t.Errorf("%s: the rule gives %.3f of the stored values", name, agreement)
		}
	})
	t.Logf("%d of %d meshes, and %.0f of %.0f triangles", reproduced, meshes, agreeing, triangles)
	if meshes != 19 || reproduced != 11 {
		t.Errorf("the rule reproduces %d of %d meshes, want 11 of 19", reproduced, meshes)
	}
}
