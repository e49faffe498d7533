package containertest

import (
	"fmt"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Allowance is the most memory that a damaged file may cost.
const Allowance = 200 << 20

// Frugal fails the test if work allocates more than the allowance in all.
func Frugal(tb testing.TB, work func()) {
	tb.Helper()
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	before := sample[0].Value.Uint64()
	work()
	metrics.Read(sample)
	if used := sample[0].Value.Uint64() - before; used > Allowance {
		tb.Errorf("allocated %d MB", used>>20)
	}
}

// Outline describes a graph's objects and links, but not where they lie.
func Outline(g *object.Graph) string {
	var text strings.Builder
	numbers := map[*object.Item]int{}
	seen := map[*object.Item]bool{}
	var items []*object.Item
	for _, owner := range g.Objects() {
		owner.Walk(seen, func(it *object.Item) {
			items = append(items, it)
			numbers[it] = len(items)
		})
	}
	for _, it := range items {
		fmt.Fprintf(&text, "%d of %s:", it.Count, it.Type.Name)
		for _, l := range it.Links {
			fmt.Fprintf(&text, " %d>%d", l.At, numbers[l.To])
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// Survives opens bytes that may be damaged in any way. If they have no fault and can be written, they must read back the same.
func Survives(tb testing.TB, data []byte, source resource.TypeSource) {
	tb.Helper()
	Frugal(tb, func() {
		f, err := resource.Open(data, source)
		if err != nil {
			return
		}
		written, err := f.Bytes()
		if err != nil {
			return
		}
		switch again, err := resource.Open(written, source); {
		case len(f.Graph.Problems) > 0:
		case err != nil:
			tb.Fatalf("what was written can't be read: %v", err)
		case Outline(again.Graph) != Outline(f.Graph):
			tb.Fatalf("read:\n%s\nread back:\n%s", Outline(f.Graph), Outline(again.Graph))
		}
	})
}
