package decompose

import (
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/solids/blender"
)

func TestBlendersMonkey(t *testing.T) {
	monkey := blender.Meshes(t, "primitive_monkey_add()")[0]
	volume, _ := fill(monkey, nil)
	for seed := range uint64(3) {
		m, _ := posed(monkey, seed)
		checkFit(t, m, mustDecompose(t, m, 16), volume, 1.25)
	}
}
