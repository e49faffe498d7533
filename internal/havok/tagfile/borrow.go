package tagfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Borrow lets the file take objects of some classes, as another file describes them. Described is the lender's TYPE chunk,
// or its compendium's. It reports false, and changes nothing, unless both have the same version and agree on every layout
// that the classes involve. A file that leaves its classes to a compendium can have no others.
func (f *File) Borrow(lender *File, described *Chunk, classes []string) bool {
	if lender.Version != f.Version {
		return false
	}
	if f.NeedsCompendium() {
		return !slices.ContainsFunc(classes, func(name string) bool {
			ours := f.Types.Class(name)
			theirs := lender.Types.Class(name)
			return ours == nil || theirs == nil || !ours.SameLayout(theirs)
		})
	}
	own := f.Chunks.Child("TYPE")
	if f.borrowed != nil {
		own = &f.borrowed.chunk
	}
	m := newMerger(f.Types, cutDescription(own), lender.Types, cutDescription(described))
	for _, name := range classes {
		class := lender.Types.Class(name)
		if class == nil {
			return false
		}
		m.copyType(class.Number)
	}
	if m.conflict {
		return false
	}
	chunk := m.ours.chunk(own, len(f.Types))
	types, err := readTypes(&chunk)
	if err != nil {
		return false
	}
	if f.borrowed == nil {
		f.borrowed = &borrowed{types: map[int]bool{}}
	}
	f.borrowed.chunk = chunk
	for _, number := range m.added {
		f.borrowed.types[number] = true
	}
	// Objects keep their old descriptions, which have the same names and numbers as the new.
	f.Types = types
	f.Graph.Class = types.Class
	return true
}

// borrowed is the file's class descriptions with those of other files added.
type borrowed struct {
	chunk Chunk
	types map[int]bool // the numbers of those that were added
}

// usedBy reports whether any of the items needs what was borrowed. If none does, the file keeps its own descriptions.
func (b *borrowed) usedBy(items []*object.Item) bool {
	return b != nil && slices.ContainsFunc(items, func(it *object.Item) bool { return b.types[it.Type.Number] })
}

// merger copies types from their description into ours, with all that they refer to.
type merger struct {
	ours, theirs         *description
	ourTypes, theirTypes Types

	bySpelling map[string]int // our number for each type
	numbers    map[int]int    // our number for each of theirs that has been met
	added      []int
	conflict   bool // a type that both describe has two layouts
}

func newMerger(ourTypes Types, ours *description, theirTypes Types, theirs *description) *merger {
	m := &merger{ours: ours, theirs: theirs, ourTypes: ourTypes, theirTypes: theirTypes, bySpelling: map[string]int{}, numbers: map[int]int{0: 0}}
	for _, t := range slices.Backward(ourTypes[1:]) {
		m.bySpelling[spelling(t)] = t.Number
	}
	return m
}

// spelling returns a type's name with its template arguments, which is the same in every file.
func spelling(t *object.Type) string {
	var text strings.Builder
	var spell func(t *object.Type, depth int)
	spell = func(t *object.Type, depth int) {
		// Arguments can refer to each other in a damaged file.
		const longest = 4096
		if t == nil || depth > limit.Depth || text.Len() > longest {
			return
		}
		text.WriteString(t.Name + "<")
		for _, p := range t.Params {
			spell(p.Type, depth+1)
			fmt.Fprint(&text, p.Number, ",")
		}
		text.WriteString(">")
	}
	spell(t, 0)
	return text.String()
}

// copyType returns our number for one of their types, and describes it if we don't.
func (m *merger) copyType(theirNumber int) int {
	if number, met := m.numbers[theirNumber]; met {
		return number
	}
	theirType := m.theirTypes[theirNumber]
	number, named := m.bySpelling[spelling(theirType)]
	if !named {
		number = len(m.ours.names)
		m.ours.names = append(m.ours.names, nil)
		m.ours.bodies = append(m.ours.bodies, nil)
	}
	m.numbers[theirNumber] = number
	if !named {
		name := m.copyRecord(m.theirs.names[theirNumber])
		m.ours.names[number] = name
	}
	if hash := m.theirs.hashes[theirNumber]; hash != nil && m.ours.hashes[number] == nil {
		m.ours.hashes[number] = hash
		m.ours.hashOrder = append(m.ours.hashOrder, number)
	}
	theirBody := m.theirs.bodies[theirNumber]
	if theirBody == nil {
		return number
	}
	// The body is walked even if we have it, since what it refers to must agree too.
	body := m.copyRecord(theirBody)
	if m.ours.bodies[number] != nil {
		m.conflict = m.conflict || number >= len(m.ourTypes) || !m.ourTypes[number].SameLayout(theirType)
		return number
	}
	m.ours.bodies[number] = body
	m.ours.bodyOrder = append(m.ours.bodyOrder, number)
	m.added = append(m.added, number)
	return number
}

func (m *merger) copyRecord(theirs record) record {
	ours := slices.Clone(theirs)
	for i, t := range theirs {
		switch t.means {
		case typeNumber:
			ours[i].value = m.copyType(t.value)
		case typeName:
			ours[i].value = m.ours.typeNames.index(m.theirs.typeNames[t.value])
		case fieldName:
			ours[i].value = m.ours.fieldNames.index(m.theirs.fieldNames[t.value])
		case plainNumber:
		}
	}
	return ours
}
