package object

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/limit"
)

// ErrShared says that a file's objects share so much that reading each of them would multiply the work.
var ErrShared = fmt.Errorf("its objects share more than %d MB of arrays and strings, which is the limit", limit.SharedBytes>>20)

// checkSharing adds up what the second and later links to each array and string lead to.
func (g *Graph) checkSharing() error {
	linked := make([]bool, len(g.Items)+1)
	left := limit.SharedBytes
	for _, it := range g.Items {
		for _, l := range it.Links {
			if l.To.Role == Object {
				continue
			}
			if linked[l.To.Origin.Number] {
				left -= l.To.Bulk()
				if left < 0 {
					return ErrShared
				}
			}
			linked[l.To.Origin.Number] = true
		}
	}
	return nil
}

// Bulk returns the bytes of the item and of the arrays and strings that it owns, each as often as a link leads there.
// It stops counting past the limit on sharing.
func (it *Item) Bulk() (bytes int) {
	if len(it.Links) == 0 {
		return len(it.Data)
	}
	above := map[*Item]bool{}
	var add func(*Item)
	add = func(it *Item) {
		// An empty item counts too, so that the time taken is in proportion to the result.
		const overhead = 32
		bytes = bytes + overhead + len(it.Data)
		above[it] = true
		for _, l := range it.Links {
			if l.To.Role != Object && !above[l.To] && bytes <= limit.SharedBytes {
				add(l.To)
			}
		}
		delete(above, it)
	}
	add(it)
	return bytes
}
