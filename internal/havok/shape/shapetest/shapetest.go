// Package shapetest reads the samples' shapes for tests.
package shapetest

import (
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/container/containertest"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
)

// MeshTrees returns each mesh tree of a sample once. A compendium has none.
func MeshTrees(tb testing.TB, name string) (trees []*meshtree.Tree) {
	tb.Helper()
	if slices.Contains(containertest.Compendiums, name) {
		return nil
	}
	model, err := shape.Read(containertest.Open(tb, name).Graph)
	if err != nil {
		tb.Fatalf("%s: %v", name, err)
	}
	for _, n := range model.Leaves {
		if tree := model.MeshTree(n); tree != nil && !slices.Contains(trees, tree) {
			trees = append(trees, tree)
		}
	}
	return trees
}
