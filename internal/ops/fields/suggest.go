package fields

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// noField returns the error for a name that a record lacks, with the path that was most likely meant.
func (t *Tree) noField(n Node, path, name, rest string) error {
	var names []string
	for m := range t.Members(n) {
		if m.Form != Bytes {
			names = append(names, m.Name)
		}
	}
	problem := fmt.Sprintf("%s (%s) has no field %s", path, cmp.Or(n.Class(), "bytes"), name)
	if near := nearest(name, names); near != "" {
		return fmt.Errorf("%s; did you mean %s?", problem, path+"."+near+rest)
	}
	// The last name says what is wanted, even when the way to it is wrong.
	steps := strings.Split(name+rest, ".")
	last, _, _ := strings.Cut(steps[len(steps)-1], "[")
	holder := ""
	if len(steps) > 1 {
		holder = steps[len(steps)-2]
	}
	found := t.search(last, holder, path)
	switch {
	case found != "":
		return fmt.Errorf("%s; did you mean %s?", problem, found)
	case !n.described():
		return fmt.Errorf("%s, since its class is not described; name its bytes by offset and type, such as %s.@0x10:u32", problem, path)
	}
	return fmt.Errorf("%s; it has %s", problem, cmp.Or(words.List(names), "none"))
}

// search returns the path of the field anywhere in the file whose name is nearest, or "".
// Of several with that name, one in a field called holder wins, and then one below the given path.
func (t *Tree) search(name, holder, below string) string {
	var names []string
	paths := map[string]string{}
	ranks := map[string]int{}
	var visit func(n Node, path string)
	visit = func(n Node, path string) {
		if n.Len() > 0 {
			visit(n.Element(0), Indexed(path, 0))
		}
		if n.Form != Record || !n.hasFields() {
			return
		}
		rank := 1
		if strings.HasPrefix(path, below) {
			rank++
		}
		if strings.HasSuffix(path, "."+holder) {
			rank += 2
		}
		for _, f := range t.fieldsOf(n.Type) {
			inner := path + "." + f.Name
			if paths[f.Name] == "" {
				names = append(names, f.Name)
			}
			if rank > ranks[f.Name] {
				ranks[f.Name] = rank
				paths[f.Name] = inner
			}
			visit(n.child(f.Offset, f.Type, f.Name), inner)
		}
	}
	for _, it := range t.items {
		if it.Role != object.Text {
			visit(top(it, ""), t.homes[it].path)
		}
	}
	return paths[nearest(name, names)]
}

// nearest returns the choice that a word is most likely a slip for, or "" when none is close.
func nearest[S ~string](word string, choices []S) (best string) {
	word = strings.ToLower(word)
	least := 2 + len(word)/4
	for _, choice := range choices {
		if len(word)-len(choice) >= least {
			continue
		}
		slips := distance(word, strings.ToLower(string(choice)))
		if slips < least {
			best = string(choice)
			least = slips
		}
	}
	return best
}

// distance counts the letters to add, drop, replace or swap with a neighbour to turn a into b.
func distance(a, b string) int {
	older := make([]int, len(b)+1)
	previous := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = 1 + min(previous[j], previous[j+1], row[j])
			if a[i] == b[j] {
				row[j+1] = previous[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
