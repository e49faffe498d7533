// Package shapetest reads the samples' shapes for tests.
package shapetest

import (
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
)

// MeshTrees returns each mesh tree of a sample once. A compendium has none.
func MeshTrees(tb testing.TB, name string) (trees []*meshtree.Tree) {
	tb.Helper()
	if slices.Contains(containertest.Compendiums, name) {
		return nil
	}
	world, err := physics.Read(containertest.Open(tb, name).Graph)
	if err != nil {
		tb.Fatalf("%s: %v", name, err)
	}
	for _, n := range world.Shapes.Leaves {
		if tree := world.Shapes.MeshTree(n); tree != nil && !slices.Contains(trees, tree) {
			trees = append(trees, tree)
		}
	}
	return trees
}
