package simplify

// sets is a union-find structure. A set is known by its lowest member.
type sets []int32

func newSets(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

func (s sets) find(member int32) int32 {
	for s[s[member]] != s[member] {
		s[member] = s[s[member]]
		member = s[member]
	}
	return s[member]
}

// flatten links every member straight to its set. Until the next join, find then only reads, and is safe for concurrent use.
func (s sets) flatten() {
	for member := range s {
		s[member] = s[s[member]]
	}
}

func (s sets) join(a, b int32) {
	a = s.find(a)
	b = s.find(b)
	s[max(a, b)] = min(a, b)
}

// numbered gives the sets the numbers from 0 up, and returns each member's.
func (s sets) numbered() (numbers []int32, count int) {
	numbers = make([]int32, len(s))
	for member := range s {
		if root := s.find(int32(member)); int(root) != member {
			numbers[member] = numbers[root]
			continue
		}
		numbers[member] = int32(count)
		count++
	}
	return numbers, count
}
