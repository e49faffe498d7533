package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
)

// compareHeaders compares what stands around the objects.
func compareHeaders(a, b *document.Document) (changes []Change) {
	fact := func(what string, before, after any) {
		if before != after {
			changes = append(changes, valued(Header, what+":", before, after))
		}
	}
	data := func(what string, before, after []byte) {
		if !bytes.Equal(before, after) {
			changes = append(changes, bytesChange(what, before, after))
		}
	}
	wrapA := a.File.Wrapper
	wrapB := b.File.Wrapper
	fact("game", cmp.Or(a.Game(), "unknown"), cmp.Or(b.Game(), "unknown"))
	fact("wrapper", wrapA.Name(), wrapB.Name())
	if wrapA.Name() == wrapB.Name() {
		fact("kind of resource", wrapA.Kind(), wrapB.Kind())
		fact("compendium", wrapA.CompendiumID(), wrapB.CompendiumID())
	}
	if len(changes) == 0 && !bytes.Equal(wrapA.Before, wrapB.Before) {
		// Wrapping the same container makes the sizes in the two headers agree.
		data("header", wrapA.Wrap(nil)[:len(wrapA.Before)], wrapB.Wrap(nil)[:len(wrapB.Before)])
	}
	data("trailer", wrapA.After, wrapB.After)
	fact("container", fmt.Sprint(a.File.Kind(), " ", a.File.Version), fmt.Sprint(b.File.Kind(), " ", b.File.Version))
	fact("byte order", fields.ByteOrder(a.File), fields.ByteOrder(b.File))
	if a.File.Packfile != nil && b.File.Packfile != nil {
		fact("pointer size", a.File.Packfile.Rules.PointerSize, b.File.Packfile.Rules.PointerSize)
	}
	chunks := map[string][2][]byte{}
	for side, d := range []*document.Document{a, b} {
		for _, chunk := range fields.UnknownChunks(d.File) {
			both := chunks[chunk.Name]
			both[side] = append(both[side], chunk.Data...)
			chunks[chunk.Name] = both
		}
	}
	for _, name := range slices.Sorted(maps.Keys(chunks)) {
		data("chunk "+name, chunks[name][0], chunks[name][1])
	}
	return changes
}

// bytesChange shows two runs of bytes from the first word in which they differ.
func bytesChange(what string, before, after []byte) Change {
	const shown = 32
	if len(before) != len(after) {
		return valued(Header, what+": size in bytes", len(before), len(after))
	}
	from, to := differingWords(before, after)
	to = min(to, from+shown)
	return Change{Kind: Header, Message: fmt.Sprintf("%s: bytes at %#x", what, from), Old: fields.Hex(before[from:to]), New: fields.Hex(after[from:to])}
}

// differingWords returns the range of whole words that holds every difference between two runs of the same length.
func differingWords(a, b []byte) (from, to int) {
	to = len(a)
	for to > 0 && a[to-1] == b[to-1] {
		to--
	}
	for from < to && a[from] == b[from] {
		from++
	}
	return from &^ 3, min((to+3)&^3, len(a))
}
