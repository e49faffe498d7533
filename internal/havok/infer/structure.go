package infer

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// No table of types is longer, so a higher number is damage.
const maxTypeNumber = 1<<16 - 1

// structure is what a file shows without its types: where each item lies, and what links leave it.
type structure struct {
	items  []item   // by item number
	groups []*group // by ascending type number
}

// item reaches to the next one, since its size is unknown. Its Type is that of the reading under test.
type item struct {
	object.Item
	group *group
	slots []*group // the type of each link's slot
}

// group is everything that has one type number. A type that only slots have has no items.
type group struct {
	number       int
	items        []*item
	class        *object.Type // nil until a reading holds
	foreignShape bool         // a shape, but of no class that we know
}

func (g *group) holdsObjects() bool {
	return len(g.items) > 0 && !slices.ContainsFunc(g.items, func(it *item) bool { return it.Role != object.Object || it.Count != 1 })
}

func (g *group) setClass(class *object.Type) {
	g.class = class
	for _, it := range g.items {
		it.Type = cmp.Or(class, object.Unknown)
	}
}

func (s *structure) itemOf(it *object.Item) *item { return &s.items[it.Origin.Number] }

func newStructure(f *tagfile.File) (*structure, error) {
	if len(f.Patches) == 0 {
		return nil, errors.New("it has no table of links to work out its classes from")
	}
	s := &structure{items: make([]item, len(f.Entries))}
	byNumber, err := s.addGroups(f)
	if err != nil {
		return nil, err
	}
	sorted := make([]*item, 0, len(s.items))
	for n := 1; n < len(s.items); n++ {
		e := f.Entries[n]
		it := &s.items[n]
		it.Item = object.Item{Type: object.Unknown, Count: e.Count, Origin: object.Origin{Number: n, Offset: e.Offset}}
		if !e.IsObject() {
			it.Role = object.Elements
		}
		it.group = byNumber[e.Type]
		it.group.items = append(it.group.items, it)
		sorted = append(sorted, it)
	}
	slices.SortFunc(sorted, func(a, b *item) int {
		return cmp.Or(a.Origin.Offset-b.Origin.Offset, a.Count-b.Count, a.Origin.Number-b.Origin.Number)
	})
	end := len(f.Data)
	for _, it := range slices.Backward(sorted) {
		it.Data = f.Data[it.Origin.Offset:end:end]
		end = it.Origin.Offset
	}
	s.addLinks(sorted, slices.Clone(f.Patches), byNumber)
	return s, nil
}

// addGroups returns the groups by type number.
func (s *structure) addGroups(f *tagfile.File) ([]*group, error) {
	numbers := make([]int, 0, len(f.Entries)+len(f.Patches))
	for _, e := range f.Entries[1:] {
		numbers = append(numbers, e.Type)
	}
	for _, p := range f.Patches {
		numbers = append(numbers, p.Type)
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	lowest := numbers[0]
	highest := numbers[len(numbers)-1]
	if lowest < 1 || highest > maxTypeNumber {
		return nil, fmt.Errorf("its type numbers run from %d to %d, which those of no compendium do", lowest, highest)
	}
	byNumber := make([]*group, highest+1)
	s.groups = make([]*group, len(numbers))
	for i, number := range numbers {
		s.groups[i] = &group{number: number}
		byNumber[number] = s.groups[i]
	}
	return byNumber, nil
}

// addLinks passes over the patches that name no item, or lie in none. File.Link reports those.
func (s *structure) addLinks(sorted []*item, patches []tagfile.Patch, byNumber []*group) {
	slices.SortFunc(patches, func(a, b tagfile.Patch) int { return a.Offset - b.Offset })
	links := make([]object.Link, 0, len(patches))
	slots := make([]*group, 0, len(patches))
	for _, it := range sorted {
		first := len(links)
		free := 0
		for ; len(patches) > 0 && patches[0].Offset < it.Origin.Offset+len(it.Data); patches = patches[1:] {
			at := patches[0].Offset - it.Origin.Offset
			if at < free || at+4 > len(it.Data) {
				continue
			}
			if target := wordAt(it.Data, at); target > 0 && target < len(s.items) {
				links = append(links, object.Link{At: at, To: &s.items[target].Item})
				slots = append(slots, byNumber[patches[0].Type])
				free = at + 4
			}
		}
		it.Links = links[first:]
		it.slots = slots[first:]
	}
}

func wordAt(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
