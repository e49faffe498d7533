package diff

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
)

// summary stands for a node in a change: its value, or else what it is.
func summary(n fields.Node) []byte {
	switch {
	case n.Form == fields.List:
		return fields.Quoted(words.Count(n.Len(), "element"))
	case n.Form == fields.Record && n.Class() != "":
		return fields.Quoted(n.Class())
	case n.Form == fields.Record:
		return fields.Quoted(words.Count(n.Size, "byte"))
	}
	return n.JSON()
}

// records compares members by name, so that it doesn't matter where each version keeps them.
func (w *walker) records(p pair) {
	inA := slices.Collect(w.a.Members(p.a))
	inB := slices.Collect(w.b.Members(p.b))
	*w.steps += len(inA) + len(inB)
	m := newMatching(inA, inB)
	m.byKey(func(n fields.Node) any { return n.Name })
	m.each(
		func(a fields.Node) { w.lone(p, a, true) },
		func(b fields.Node) { w.lone(p, b, false) },
		func(a, b fields.Node) {
			switch {
			case a.Form == fields.Bytes && b.Form == fields.Bytes:
				w.rows(p, a.Offset-p.a.Offset, min(a.Size, b.Size))
			case strings.HasPrefix(b.Name, "@") && a.Form != b.Form:
				w.found.addStructural(p.path+"."+b.Name, summary(a.Follow()), summary(b.Follow()))
			default:
				w.compare(pair{a: a, b: b, path: p.path + "." + b.Name})
			}
		})
}

// lone handles a member that only one of two records has.
func (w *walker) lone(p pair, member fields.Node, inFirst bool) {
	path := p.path + "." + member.Name
	offset := member.Offset - p.b.Offset
	side := "second"
	if inFirst {
		offset = member.Offset - p.a.Offset
		side = "first"
	}
	target := member.Follow()
	switch {
	case w.skipped[member.Value] || w.owned[target.Value]:
	case member.Form == fields.Bytes && p.a.Size == p.b.Size:
		// The other record has zeros there, which the dump leaves out, or a link.
		w.rows(p, offset, member.Size)
	case !strings.HasPrefix(member.Name, "@"):
		w.found.noteLayout(path, "only in the "+side+" file")
	case member.Form == fields.Bytes && member.Blank():
	case inFirst:
		w.found.addStructural(path, summary(target), []byte("null"))
	default:
		w.found.addStructural(path, []byte("null"), summary(target))
	}
}

// rows compares the bytes at the same offset of two records.
func (w *walker) rows(p pair, offset, size int) {
	narrowed := func(n fields.Node) fields.Node {
		n.Offset += offset
		n.Size = size
		return n
	}
	a := narrowed(p.a)
	b := narrowed(p.b)
	if !bytes.Equal(a.Data(), b.Data()) && !a.HasLinks() && !b.HasLinks() {
		from, to := differingWords(a.Data(), b.Data())
		w.found.add(p.path+"."+fields.OffsetName(offset+from), fields.Hex(a.Data()[from:to]), fields.Hex(b.Data()[from:to]))
	}
}

func (w *walker) lists(p pair) {
	// A vector or a transform is one value.
	const longestValue = 16
	if p.a.Flat() && p.b.Flat() && max(p.a.Len(), p.b.Len()) <= longestValue {
		w.shortLists(p)
		return
	}
	if p.a.Len() != p.b.Len() {
		w.unequalLists(p)
		return
	}
	for i := 0; i < p.a.Len() && !w.stopped(); i++ {
		a := p.a.Element(i)
		b := p.b.Element(i)
		if !identical(a, b) && !w.owned[a.Value] && !w.owned[b.Value] {
			w.compare(p.elements(i, i))
		}
	}
	*w.steps += p.a.Len() / 8
}

// shortLists reports the one number that differs, or else the whole list.
func (w *walker) shortLists(p pair) {
	var differing []int
	for i := range min(p.a.Len(), p.b.Len()) {
		if !w.same(p.a.Element(i), p.b.Element(i)) {
			differing = append(differing, i)
		}
	}
	switch {
	case len(differing) > 1 || p.a.Len() != p.b.Len():
		w.values(p)
	case len(differing) == 1:
		w.values(p.elements(differing[0], differing[0]))
	}
}

// otherForms compares a value that one version wraps or splits, such as an id or a transform, by its numbers.
func (w *walker) otherForms(p pair) {
	const largest = 64
	var inA, inB []pair
	if p.a.Size == p.b.Size && p.a.Size <= largest && !p.a.HasLinks() && !p.b.HasLinks() {
		inA = numbers(w.a, p.a, "")
		inB = numbers(w.b, p.b, p.path)
	}
	if len(inA) == 0 || len(inA) != len(inB) {
		w.found.noteLayout(p.path, "stored in another form")
		return
	}
	for i, number := range inB {
		w.values(pair{a: inA[i].b, b: number.b, path: number.path})
	}
}

// numbers returns each number within a node, as the second of a pair.
func numbers(t *fields.Tree, n fields.Node, path string) (found []pair) {
	switch n.Form {
	case fields.Number:
		return []pair{{b: n, path: path}}
	case fields.Record:
		for m := range t.Members(n) {
			found = append(found, numbers(t, m, path+"."+m.Name)...)
		}
	default:
		for i := range n.Len() {
			found = append(found, numbers(t, n.Element(i), fields.Indexed(path, i))...)
		}
	}
	return found
}

// unequalLists leaves out the bodies, shapes and joints, whose coming and going is reported. If the rest differ in number,
// no element has a sure partner, and only the lengths are reported.
func (w *walker) unequalLists(p pair) {
	plain := func(list fields.Node) (indices []int) {
		*w.steps += list.Len()
		for i := range list.Len() {
			e := list.Element(i)
			if !w.owned[e.Value] && !w.owned[e.Follow().Value] {
				indices = append(indices, i)
			}
		}
		return indices
	}
	inA := plain(p.a)
	inB := plain(p.b)
	if len(inA) != len(inB) {
		w.found.addStructural(p.path, summary(p.a), summary(p.b))
		return
	}
	for k, j := range inB {
		w.compare(p.elements(inA[k], j))
	}
}
