package fields

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// candidate is a body or a joint that a name may stand for.
type candidate struct {
	number int
	label  string // its name in the file
}

// selection is what a name stands for.
type selection struct {
	numbers []int
	// A pattern passes over whatever lacks the setting, where a plain name is refused.
	byPattern bool
}

// choose finds bodies or joints by a number, the file's name, the name in exported models, or a pattern.
func choose(noun string, all []candidate, name string) (selection, error) {
	if len(all) == 0 {
		return selection{}, fault.Errorf(fault.ErrNoMatch, "the file has no %s; hkx dump shows the fields that it does have", plural(noun))
	}
	exported := func(c candidate) string { return scene.NodeName(noun, c.number, c.label) }
	pattern := scene.NewPattern(name)
	for _, matches := range []func(candidate) bool{
		func(c candidate) bool { return name == strconv.Itoa(c.number) },
		func(c candidate) bool { return name == c.label && name != "" },
		func(c candidate) bool { return !pattern.IsWild() && pattern.MatchesNode(exported(c)) },
		func(c candidate) bool { return strings.EqualFold(name, c.label) && name != "" },
	} {
		found := only(all, matches)
		if len(found) == 1 {
			return selection{numbers: []int{found[0].number}}, nil
		}
		if len(found) > 1 {
			return selection{}, fmt.Errorf("%d %s are named %q; give the number of one: %s", len(found), plural(noun), name, choices(found))
		}
	}

	// Every exported name starts with the noun, so b* would otherwise take all bodies, and not only the bumper.
	meansExported := strings.HasPrefix(name, "*") || strings.HasPrefix(strings.ToLower(name), noun+"_")
	chosen := selection{byPattern: true}
	for _, c := range all {
		if pattern.MatchesLabel(c.label) || meansExported && pattern.MatchesNode(exported(c)) {
			chosen.numbers = append(chosen.numbers, c.number)
		}
	}
	if chosen.numbers == nil {
		return selection{}, fault.Errorf(fault.ErrNoMatch, "there is no %s %q; give the number or name of one: %s", noun, name, choices(all))
	}
	return chosen, nil
}

// narrow keeps, of what a pattern found, those that have some property, which is worded as in "has a mass".
func (s *selection) narrow(noun, property string, has func(number int) bool) error {
	if !s.byPattern {
		return nil
	}
	s.numbers = only(s.numbers, has)
	if len(s.numbers) == 0 {
		return fault.Errorf(fault.ErrNoMatch, "no %s of that name %s; hkx info shows what each has", noun, property)
	}
	return nil
}

func only[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !keep(x) })
}

func plural(noun string) string { return strings.TrimPrefix(words.Count(2, noun), "2 ") }

func choices(candidates []candidate) string {
	const shown = 40
	var names []string
	for _, c := range candidates[:min(len(candidates), shown)] {
		names = append(names, strings.TrimSpace(fmt.Sprintf("%d %.100s", c.number, c.label)))
	}
	if len(candidates) > shown {
		names = append(names, fmt.Sprintf("and %d more, which hkx info lists", len(candidates)-shown))
	}
	return strings.Join(names, ", ")
}
