package slab_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/slab"
)

func TestSlicesAreZeroAndNeverSharedWhileOnLoan(t *testing.T) {
	var (
		pool  slab.Pool[int]
		loans [4]slab.Loans
		held  [4][]int
	)
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		owner, n := random.IntN(len(loans)), random.IntN(50)
		if slices.ContainsFunc(held[owner], func(x int) bool { return x != owner+1 }) {
			t.Fatalf("another wrote to the slice of owner %d: %v", owner+1, held[owner])
		}
		loans[owner].Return()
		loans[owner].Return() // which must not put it back twice
		held[owner] = pool.Make(&loans[owner], n)
		if !slices.Equal(held[owner], make([]int, n)) || cap(held[owner]) != n {
			t.Fatalf("asked for %d zeros, and got %v with room for %d", n, held[owner], cap(held[owner]))
		}
		for i := range held[owner] {
			held[owner][i] = owner + 1
		}
	}
}
