package decompose

// sets is a union-find forest over the numbers from 0.
type sets []int32

func newSets(count int) sets { return sequence(count) }

// sequence returns the numbers below count.
func sequence(count int) []int32 {
	numbers := make([]int32, count)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

func (s sets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(a, b int32) { s[s.find(b)] = s.find(a) }

// gather returns the numbers below count in a list for each key, in the order of their first numbers.
func gather[K comparable](count int, keyOf func(int32) K) (lists [][]int32) {
	listOf := map[K]int{}
	for i := range int32(count) {
		key := keyOf(i)
		list, known := listOf[key]
		if !known {
			list = len(lists)
			listOf[key] = list
			lists = append(lists, nil)
		}
		lists[list] = append(lists[list], i)
	}
	return lists
}
