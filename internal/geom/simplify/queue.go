package simplify

import "math"

// step is an edge to collapse or a part to remove.
type step struct {
	a, b   int32 // the edge's ends; or the part, and none
	queued int32 // the time at which it was costed
}

// queue hands out steps from the cheapest up. Costs within an eighth of each other count as equal and leave in the order
// of their coming, which spreads the collapses evenly over a flat region and takes constant time.
type queue struct {
	ranks  [rankCount][]step
	lowest int
}

// A rank is the exponent and the first three bits of a float32.
const (
	rankShift = 20
	rankCount = 1 << (31 - rankShift)
)

func rankOf(cost float64) int {
	if !(cost > 0) {
		return 0
	}
	return int(math.Float32bits(float32(min(cost, math.MaxFloat32))) >> rankShift)
}

// costOf returns the least cost of a rank.
func costOf(rank int) float64 {
	return float64(math.Float32frombits(uint32(min(max(rank, 0), rankOf(math.MaxFloat32))) << rankShift))
}

func (q *queue) push(s step, cost float64) { q.pushAt(s, rankOf(cost)) }

func (q *queue) pushAt(s step, rank int) {
	q.ranks[rank] = append(q.ranks[rank], s)
	q.lowest = min(q.lowest, rank)
}

// take moves all steps of another queue to this one.
func (q *queue) take(other *queue) {
	q.lowest = min(q.lowest, other.next())
	for rank := other.next(); rank < rankCount; rank = other.next() {
		q.ranks[rank] = append(q.ranks[rank], other.ranks[rank]...)
		other.ranks[rank] = other.ranks[rank][:0]
	}
}

// next returns the rank of the cheapest step, or rankCount when there is none.
func (q *queue) next() int {
	for q.lowest < rankCount && len(q.ranks[q.lowest]) == 0 {
		q.lowest++
	}
	return q.lowest
}

// pop takes the step that next has found.
func (q *queue) pop() step {
	steps := q.ranks[q.lowest]
	q.ranks[q.lowest] = steps[1:]
	return steps[0]
}
