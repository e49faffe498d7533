package find

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/pattern"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Conditions must all hold for a file to match. The zero value matches every file.
type Conditions struct {
	ofName      []func(name string) bool
	ofFacts     []func(Facts) bool
	needsFaults bool
	paths       []string // that conditions on the name spell out
}

// NeedsFile reports whether a file must be opened to be tested.
func (c Conditions) NeedsFile() bool { return len(c.ofFacts) > 0 }

// MatchName tests the conditions on the name, which has slashes.
func (c Conditions) MatchName(name string) bool { return allHold(c.ofName, name) }

// KnownNames returns the real names of the files in a game that have none but that the conditions spell out,
// by the names under which they are listed.
func (c Conditions) KnownNames(folder input.File) map[string]string {
	game := archive.Of(folder)
	if game == nil || folder.Name != "." {
		return nil
	}
	known := map[string]string{}
	for _, path := range c.paths {
		entry, found := game.Source(path)
		if found && !fat.InUnnamedFolder(path) && fat.IsPortable(path) {
			known[game.Name(entry)] = archive.LowerASCII(path)
		}
	}
	return known
}

// MatchFile tests the others.
func (c Conditions) MatchFile(d *document.Document) bool {
	switch {
	case c.needsFaults:
		return allHold(c.ofFacts, FactsOf(d))
	case c.NeedsFile():
		return allHold(c.ofFacts, unverifiedFacts(d))
	}
	return true
}

// MatchFacts is MatchFile for facts that were worked out before.
func (c Conditions) MatchFacts(facts Facts) bool { return allHold(c.ofFacts, facts) }

func allHold[T any](tests []func(T) bool, subject T) bool {
	return !slices.ContainsFunc(tests, func(holds func(T) bool) bool { return !holds(subject) })
}

// key makes the test for a condition on one fact. Its operator is never !=, which is the opposite of =.
type key func(operator, value string) (func(Facts) bool, error)

var keys = map[string]key{
	"archive":   archiveKey,
	"game":      gameKey,
	"kind":      textKey(func(f Facts) []string { return []string{f.Kind} }, wrapper.Kinds()...),
	"motion":    textKey(func(f Facts) []string { return f.Motions }, string(scene.Static), string(scene.Keyframed), string(scene.Dynamic)),
	"class":     textKey(func(f Facts) []string { return f.Classes }),
	"bodies":    numberKey(func(f Facts) float64 { return float64(f.Bodies) }),
	"joints":    numberKey(func(f Facts) float64 { return float64(f.Joints) }),
	"shapes":    numberKey(func(f Facts) float64 { return float64(f.Shapes) }),
	"mass":      numberKey(func(f Facts) float64 { return f.Mass }),
	"triangles": numberKey(func(f Facts) float64 { return float64(f.Triangles) }),
	"size":      numberKey(func(f Facts) float64 { return f.Size }),
	"faults":    numberKey(func(f Facts) float64 { return float64(f.Faults) }),
	"surface":   surfaceKey,
}

var conditionSyntax = regexp.MustCompile(`^\s*(\w+)\s*(==|!=|<=|>=|=|<|>)\s*(.*?)\s*$`)

// Parse reads conditions. Its errors are of the kind fault.ErrBadOption.
func Parse(texts ...string) (Conditions, error) {
	var c Conditions
	for _, text := range texts {
		if err := c.add(text); err != nil {
			return Conditions{}, fault.Errorf(fault.ErrBadOption, "the condition %q: %w", text, err)
		}
	}
	return c, nil
}

func (c *Conditions) add(text string) error {
	parts := conditionSyntax.FindStringSubmatch(text)
	switch {
	case parts == nil && keys[strings.ToLower(text)] != nil:
		return fmt.Errorf(`it compares with nothing; a shell takes < and > for itself, so put such a condition in quotes, as in "%s>1"`, text)
	case parts == nil:
		return errors.New(`it needs a fact, a sign and a value, as in name=*bench* or "mass>100"`)
	case parts[3] == "":
		return errors.New("it has no value; give one after the sign")
	}
	name := strings.ToLower(parts[1])
	operator := strings.Replace(parts[2], "==", "=", 1)
	value := parts[3]
	wanted := operator != "!="
	if !wanted {
		operator = "="
	}
	if name == "name" {
		if operator != "=" {
			return errOnlyEquality
		}
		if !pattern.HasWildcards(value) {
			c.paths = append(c.paths, strings.ReplaceAll(value, `\`, "/"))
		}
		names := pattern.New(value)
		c.ofName = append(c.ofName, func(name string) bool { return names.MatchFile(name) == wanted })
		return nil
	}
	if keys[name] == nil {
		return fmt.Errorf("there is no such fact; use name, %s", words.Choice(slices.Sorted(maps.Keys(keys))))
	}
	holds, err := keys[name](operator, value)
	if err != nil {
		return err
	}
	c.ofFacts = append(c.ofFacts, func(f Facts) bool { return holds(f) == wanted })
	c.needsFaults = c.needsFaults || name == "faults"
	return nil
}

var errOnlyEquality = errors.New("this fact is text, so compare it with = or !=")

// textKey tests whether any of a fact's texts matches a pattern. Where there are choices, the pattern must match one.
func textKey(texts func(Facts) []string, choices ...string) key {
	return func(operator, value string) (func(Facts) bool, error) {
		wanted := pattern.New(value)
		if operator != "=" {
			return nil, errOnlyEquality
		}
		if len(choices) > 0 && !slices.ContainsFunc(choices, wanted.Match) {
			return nil, fmt.Errorf("the value can be %s", words.Choice(choices))
		}
		return func(f Facts) bool { return slices.ContainsFunc(texts(f), wanted.Match) }, nil
	}
}

func archiveKey(operator, value string) (func(Facts) bool, error) {
	if operator != "=" {
		return nil, errOnlyEquality
	}
	wanted := pattern.New(value)
	return func(f Facts) bool { return f.Archive != "" && wanted.MatchFile(f.Archive) }, nil
}

func gameKey(operator, value string) (func(Facts) bool, error) {
	if operator != "=" {
		return nil, errOnlyEquality
	}
	game := fat.GameCalled(value)
	if game == nil {
		return nil, fmt.Errorf("the value can be %s", words.Choice(fat.IDs()))
	}
	return func(f Facts) bool { return f.Game == game.Name }, nil
}

func numberKey(fact func(Facts) float64) key {
	return func(operator, value string) (func(Facts) bool, error) {
		bound, err := strconv.ParseFloat(value, 64)
		if err != nil || math.IsNaN(bound) {
			return nil, errors.New("the value must be a plain number, such as 5000 or 2.5")
		}
		return func(f Facts) bool { return compares(fact(f), operator, bound) }, nil
	}
}

func surfaceKey(operator, value string) (func(Facts) bool, error) {
	digits := strings.TrimPrefix(strings.ToLower(value), "surface_")
	digits, isHex := strings.CutPrefix(digits, "0x")
	base := 10
	if isHex {
		base = 16
	}
	bound, err := strconv.ParseUint(digits, base, 64)
	if err != nil {
		return nil, errors.New("the value must be a surface's number, such as 12")
	}
	return func(f Facts) bool {
		return slices.ContainsFunc(f.Surfaces, func(surface uint64) bool { return compares(surface, operator, bound) })
	}, nil
}

func compares[T cmp.Ordered](fact T, operator string, bound T) bool {
	switch {
	case fact < bound:
		return strings.Contains(operator, "<")
	case fact > bound:
		return strings.Contains(operator, ">")
	}
	return strings.Contains(operator, "=")
}
