package fields

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

const bodyPrefix = "body:"

// Assignment is one PATH=VALUE.
type Assignment struct{ Path, Value string }

// Change is what an assignment did. The values are spelled as in a dump.
type Change struct {
	Path string          `json:"path"`
	Old  json.RawMessage `json:"old"`
	New  json.RawMessage `json:"new"`
}

// A body's name can hold anything, an equals sign too.
var bodyAssignment = regexp.MustCompile(`(?s)^(` + bodyPrefix + `.*\.\w+)=([^=]*)$`)

// ParseAssignment splits PATH=VALUE.
func ParseAssignment(text string) (Assignment, error) {
	if m := bodyAssignment.FindStringSubmatch(text); m != nil {
		return Assignment{m[1], m[2]}, nil
	}
	path, value, ok := strings.Cut(text, "=")
	if !ok || path == "" {
		return Assignment{}, fmt.Errorf("%q is not PATH=VALUE; leave no space around the =, and put a value with spaces in quotes", text)
	}
	return Assignment{path, value}, nil
}

// Apply makes the assignments in order, and returns the verified result.
func Apply(d *document.Document, assignments []Assignment) (result *document.Document, changes []Change, warnings []string, err error) {
	result, faults, err := d.Edit(func(draft *document.Document) (changed bool, _ error) {
		tree := New(draft.File)
		for _, a := range assignments {
			var change Change
			var warning string
			var err error
			if strings.HasPrefix(a.Path, bodyPrefix) {
				err = object.Try(func() { change, warning = setBody(draft.World, a) })
			} else {
				change, err = tree.Set(a.Path, a.Value)
			}
			if err != nil {
				return false, fmt.Errorf("%s: %w", a.Path, err)
			}
			if warning != "" {
				warnings = append(warnings, change.Path+": "+warning)
			}
			changes, changed = append(changes, change), changed || !bytes.Equal(change.Old, change.New)
		}
		return changed, nil
	})
	if err != nil {
		return nil, nil, nil, err
	}
	return result, changes, append(warnings, faults...), nil
}

func setBody(m *physics.World, a Assignment) (change Change, warning string) {
	dot := strings.LastIndex(a.Path, ".")
	name := a.Path[dot+1:]
	setting := physics.Setting(strings.ToLower(name))
	if dot < 0 || !slices.Contains(physics.Settings, setting) {
		if near := nearest(name, physics.Settings); near != "" {
			object.Fail("a body has no setting %s; did you mean %s?", name, a.Path[:dot+1]+near)
		}
		object.Fail("end it in .mass, .friction, .restitution or .filter; any other field of a body needs its path from hkx dump")
	}
	body := findBody(m, a.Path[len(bodyPrefix):dot])
	as := rawTypes["f32"]
	if setting == physics.Filter {
		as = rawTypes["u32"]
	}
	bits, err := parseNumber(a.Value, as)
	if err != nil {
		object.Fail("%w", err)
	}
	value := float64(bits)
	if setting != physics.Filter {
		value = floatOf(bits, 4)
	}
	change = Change{Path: bodyPrefix + bodyName(body) + "." + string(setting), Old: settingJSON(body, setting)}
	warning, err = m.Set(body, setting, value)
	if err != nil {
		object.Fail("%w", err)
	}
	change.New = settingJSON(body, setting)
	return change, warning
}

func settingJSON(body *physics.Body, setting physics.Setting) json.RawMessage {
	x := body.Setting(setting)
	if math.IsNaN(x) {
		return json.RawMessage("null")
	}
	return strconv.AppendFloat(nil, x, 'f', -1, 64)
}

func bodyName(b *physics.Body) string { return scene.NodeName("body", b.Number, b.Name) }

// findBody returns the body with a number, a name, or the name that it has in exported models.
func findBody(m *physics.World, name string) *physics.Body {
	if len(m.Bodies) == 0 {
		object.Fail("the file has no bodies; hkx dump shows the fields that it does have")
	}
	for _, matches := range []func(*physics.Body) bool{
		func(b *physics.Body) bool { return name == strconv.Itoa(b.Number) },
		func(b *physics.Body) bool { return name == b.Name && name != "" },
		func(b *physics.Body) bool { return name == bodyName(b) || name == scene.NodeName("body", b.Number, "") },
		func(b *physics.Body) bool { return strings.EqualFold(name, b.Name) && name != "" },
	} {
		found := slices.DeleteFunc(slices.Clone(m.Bodies), func(b *physics.Body) bool { return !matches(b) })
		if len(found) == 1 {
			return found[0]
		} else if len(found) > 1 {
			object.Fail("%d bodies are named %q; give the number of one: %s", len(found), name, choices(found))
		}
	}
	object.Fail("there is no body %q; give the number or name of one: %s", name, choices(m.Bodies))
	return nil
}

func choices(bodies []*physics.Body) string {
	const shown = 40
	var names []string
	for _, b := range bodies[:min(len(bodies), shown)] {
		names = append(names, strings.TrimSpace(fmt.Sprintf("%d %.100s", b.Number, b.Name)))
	}
	if len(bodies) > shown {
		names = append(names, fmt.Sprintf("and %d more, which hkx info lists", len(bodies)-shown))
	}
	return strings.Join(names, ", ")
}
