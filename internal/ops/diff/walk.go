package diff

import (
	"bytes"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
)

// Objects that are shared in different ways could make the walk quadratic. No real pair of files comes near this.
const maxSteps = 50_000_000

// walker compares the fields of two files side by side. It follows links through a queue, so chains can be of any length.
type walker struct {
	a, b    *fields.Tree
	owned   map[object.Value]bool // records that are paired by what they are, and not by where they stand
	skipped map[object.Value]bool
	ties    map[object.Value][]object.Value // the partners of owned records
	queue   []pair
	queued  map[[2]object.Value]bool
	met     map[*object.Item]bool
	steps   *int
	found   findings
	enough  int // the walk stops at this many findings, unless it is 0

	otherVersion bool // the files are of different Havok versions
	shifted      bool // bodies, shapes or joints came, went or changed places, and so did the links to them
}

// pair is two nodes to compare, and the path of the second.
type pair struct {
	a, b fields.Node
	path string
}

// elements pairs element i of the first list with element j of the second.
func (p pair) elements(i, j int) pair {
	return pair{a: p.a.Element(i), b: p.b.Element(j), path: fields.Indexed(p.path, j)}
}

func newWalker(a, b *fields.Tree) *walker {
	return &walker{
		a:       a,
		b:       b,
		owned:   map[object.Value]bool{},
		skipped: map[object.Value]bool{},
		ties:    map[object.Value][]object.Value{},
		queued:  map[[2]object.Value]bool{},
		met:     map[*object.Item]bool{},
		steps:   new(int),
	}
}

// probe returns a walker over the same files that leaves nothing out, and stops early.
func (w *walker) probe(enough int) *walker {
	p := newWalker(w.a, w.b)
	p.enough = enough
	p.steps = w.steps
	return p
}

func (w *walker) own(records ...object.Value) {
	for _, v := range records {
		if v.Valid() {
			w.owned[v] = true
		}
	}
}

func (w *walker) tie(a, b object.Value) { w.ties[a] = append(w.ties[a], b) }

func (w *walker) skip(a, b []object.Value) {
	for _, v := range slices.Concat(a, b) {
		w.skipped[v] = true
	}
}

// later queues two values, unless one is missing.
func (w *walker) later(a, b object.Value) {
	key := [2]object.Value{a, b}
	if !a.Valid() || !b.Valid() || w.queued[key] {
		return
	}
	nodeA, _ := w.a.Locate(a)
	nodeB, path := w.b.Locate(b)
	w.queued[key] = true
	w.queue = append(w.queue, pair{a: nodeA, b: nodeB, path: path})
}

func (w *walker) stopped() bool {
	return *w.steps > maxSteps || w.enough > 0 && w.found.count >= w.enough
}

func (w *walker) run() {
	for ; len(w.queue) > 0 && !w.stopped(); w.queue = w.queue[1:] {
		w.compare(w.queue[0])
	}
}

// runAll compares everything: from the roots, and then what those don't lead to.
func (w *walker) runAll() {
	w.targets(pair{a: w.a.Root(), b: w.b.Root(), path: "root"})
	w.run()
	strays := func(t *fields.Tree) []fields.Node {
		return slices.DeleteFunc(t.Unlinked(), func(n fields.Node) bool { return w.owned[n.Value] || w.met[n.Item] || n.Blank() && !n.HasLinks() })
	}
	m := newMatching(strays(w.a), strays(w.b))
	m.byKey(func(n fields.Node) any { return n.Item.Type.Name })
	m.each(
		func(n fields.Node) { w.found.add(w.a.Home(n, ""), summary(n), []byte("null")) },
		func(n fields.Node) { w.found.add(w.b.Home(n, ""), []byte("null"), summary(n)) },
		func(a, b fields.Node) {
			if !w.met[a.Item] || !w.met[b.Item] {
				w.targets(pair{a: a, b: b, path: w.b.Home(b, "")})
				w.run()
			}
		})
}

// differ reports whether two lists of fields differ in anything that they hold or lead to.
func (w *walker) differ(a, b []object.Value) bool {
	p := w.probe(1)
	for i := range min(len(a), len(b)) {
		p.later(a[i], b[i])
	}
	p.run()
	return len(a) != len(b) || p.found.count > 0
}

// onlyChange returns the one field in which the files differ, if that is so.
func (w *walker) onlyChange() *fields.Change {
	p := w.probe(2)
	p.runAll()
	if p.found.count != 1 || p.found.structural || p.stopped() {
		return nil
	}
	return p.found.changes(false)[0].Field
}

// remaining returns the changes of all fields that nothing explains.
func (w *walker) remaining() []Change {
	w.runAll()
	changes := w.found.changes(w.otherVersion)
	if w.stopped() {
		changes = append(changes, described(Bytes, "more may differ: the files share their objects in too many ways to compare them all"))
	}
	return changes
}

func (w *walker) compare(p pair) {
	*w.steps++
	a := p.a
	b := p.b
	switch {
	case w.stopped() || w.skipped[a.Value] || w.skipped[b.Value]:
	case a.Form == fields.Link && b.Form == fields.Link:
		w.targets(pair{a: a.Follow(), b: b.Follow(), path: p.path})
	case identical(a, b):
		*w.steps += a.Size / 64
	case a.Form == fields.Record && b.Form == fields.Record:
		w.records(p)
	case a.Form == fields.List && b.Form == fields.List:
		w.lists(p)
	case a.Form == b.Form || a.Form == fields.Null && b.Form == fields.Text || a.Form == fields.Text && b.Form == fields.Null:
		*w.steps += a.Size + b.Size
		w.values(p)
	case a.Form == fields.Null || b.Form == fields.Null:
		w.found.addStructural(p.path, summary(a), summary(b))
	case !identicalBytes(a, b):
		w.otherForms(p)
	}
}

func identicalBytes(a, b fields.Node) bool {
	return a.Item != nil && b.Item != nil && a.Item.BigEndian == b.Item.BigEndian && bytes.Equal(a.Data(), b.Data()) && !a.HasLinks() && !b.HasLinks()
}

func identical(a, b fields.Node) bool {
	return a.Form == b.Form && a.Class() == b.Class() && identicalBytes(a, b)
}

// targets compares what two links lead to.
func (w *walker) targets(p pair) {
	a := p.a
	b := p.b
	key := [2]object.Value{a.Value, b.Value}
	switch {
	case w.owned[a.Value] && w.owned[b.Value]:
		partners := w.ties[a.Value]
		if partners != nil && !w.shifted && !slices.Contains(partners, b.Value) {
			w.found.addStructural(p.path, fields.Quoted(w.a.Home(a, "")), fields.Quoted(w.b.Home(b, "")))
		}
	case w.owned[a.Value] && b.Form == fields.Null, w.owned[b.Value] && a.Form == fields.Null:
	case a.Item == nil || b.Item == nil || a.Form == fields.Text || b.Form == fields.Text:
		w.compare(p)
	case w.queued[key]:
	case w.met[a.Item] && w.met[b.Item] && a.Item.Role == object.Object:
		w.found.addStructural(p.path, fields.Quoted(w.a.Home(a, "")), fields.Quoted(w.b.Home(b, "")))
	case a.Class() != b.Class() && a.Form == fields.Record && b.Form == fields.Record:
		w.found.addStructural(p.path, summary(a), summary(b))
	default:
		w.queued[key] = true
		w.met[a.Item] = true
		w.met[b.Item] = true
		w.queue = append(w.queue, pair{a: a, b: b, path: w.b.Home(b, p.path)})
	}
}

func (w *walker) values(p pair) {
	if !w.same(p.a, p.b) {
		w.found.add(p.path, p.a.JSON(), p.b.JSON())
	}
}

// same compares two values. Between versions it overlooks how floats were rounded.
func (w *walker) same(a, b fields.Node) bool {
	const rounding = 1e-5
	isFloat := func(n fields.Node) bool { return n.Form == fields.Number && n.Type.Kind == object.Float }
	if w.otherVersion && isFloat(a) && isFloat(b) {
		size := max(1, min(math.Abs(a.Float()), math.Abs(b.Float())))
		if math.Abs(a.Float()-b.Float()) <= rounding*size {
			return true
		}
	}
	return bytes.Equal(a.JSON(), b.JSON())
}
