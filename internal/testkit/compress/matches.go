// Package compress makes LZX, XMem and LZ4LW streams for tests. It aims to use every feature of a format, not to be good.
package compress

// matcher finds earlier occurrences of the bytes at a position.
type matcher struct {
	data   []byte
	window int
	latest map[[4]byte]int
}

func newMatcher(data []byte, window int) *matcher {
	return &matcher{data: data, window: window, latest: map[[4]byte]int{}}
}

// find returns a match at a position that stops at end. Its length is 0 when there is none of four bytes.
func (m *matcher) find(at, end int) (offset, length int) {
	if at+4 > end {
		return 0, 0
	}
	key := [4]byte(m.data[at:])
	from, seen := m.latest[key]
	m.latest[key] = at
	if !seen || at-from > m.window {
		return 0, 0
	}
	return at - from, m.length(at, end, at-from)
}

// length returns how many bytes from a position on are the same as those that lie offset before.
func (m *matcher) length(at, end, offset int) int {
	length := 0
	for offset <= at && at+length < end && m.data[at+length] == m.data[at+length-offset] {
		length++
	}
	return length
}
