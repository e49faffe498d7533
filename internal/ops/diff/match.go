package diff

import (
	"cmp"
	"math"
	"slices"
)

// matching pairs the things of two lists, in passes that go from the surest evidence to the weakest.
type matching[T any] struct {
	a, b     []T
	ofA, ofB []int // the partner of each, or -1
}

func newMatching[T any](a, b []T) *matching[T] {
	return &matching[T]{a: a, b: b, ofA: slices.Repeat([]int{-1}, len(a)), ofB: slices.Repeat([]int{-1}, len(b))}
}

func (m *matching[T]) pair(i, j int) {
	m.ofA[i] = j
	m.ofB[j] = i
}

func unpaired(partners []int) (indices []int) {
	for i, partner := range partners {
		if partner < 0 {
			indices = append(indices, i)
		}
	}
	return indices
}

// byKey pairs things with equal keys, in order. A nil key matches nothing.
func (m *matching[T]) byKey(key func(T) any) {
	waiting := map[any][]int{}
	for _, i := range unpaired(m.ofA) {
		if k := key(m.a[i]); k != nil {
			waiting[k] = append(waiting[k], i)
		}
	}
	for _, j := range unpaired(m.ofB) {
		k := key(m.b[j])
		if len(waiting[k]) > 0 {
			m.pair(waiting[k][0], j)
			waiting[k] = waiting[k][1:]
		}
	}
}

// byCost pairs the cheapest first, and never those of infinite cost. It leaves very long lists to the other passes.
func (m *matching[T]) byCost(cost func(a, b T) float64) {
	const maxCandidates = 1 << 20
	type candidate struct {
		i, j int
		cost float64
	}
	inA := unpaired(m.ofA)
	inB := unpaired(m.ofB)
	if len(inA)*len(inB) > maxCandidates {
		return
	}
	var candidates []candidate
	for _, i := range inA {
		for _, j := range inB {
			c := cost(m.a[i], m.b[j])
			if c < math.Inf(1) {
				candidates = append(candidates, candidate{i: i, j: j, cost: c})
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(x.cost, y.cost) })
	for _, c := range candidates {
		if m.ofA[c.i] < 0 && m.ofB[c.j] < 0 {
			m.pair(c.i, c.j)
		}
	}
}

// byPlace pairs things that stand first, or directly after a pair.
func (m *matching[T]) byPlace() {
	for _, j := range unpaired(m.ofB) {
		i := 0
		if j > 0 {
			i = m.ofB[j-1] + 1
		}
		followsAPair := j == 0 || i > 0
		if followsAPair && i < len(m.a) && m.ofA[i] < 0 {
			m.pair(i, j)
		}
	}
}

// each visits what was removed, and then in b's order the pairs and what was added.
func (m *matching[T]) each(removed, added func(T), paired func(a, b T)) {
	for _, i := range unpaired(m.ofA) {
		removed(m.a[i])
	}
	for j, i := range m.ofB {
		if i < 0 {
			added(m.b[j])
		} else {
			paired(m.a[i], m.b[j])
		}
	}
}

// complete reports whether everything has a partner.
func (m *matching[T]) complete() bool { return len(m.a) == len(m.b) && !slices.Contains(m.ofB, -1) }

// reordered reports whether the pairs stand in another order.
func (m *matching[T]) reordered() bool {
	return !slices.IsSorted(slices.DeleteFunc(slices.Clone(m.ofB), func(i int) bool { return i < 0 }))
}
