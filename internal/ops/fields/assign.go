package fields

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// The paths that name a thing of the scene, and one of its settings.
const (
	bodyPrefix  = "body:"
	jointPrefix = "joint:"
	shapePrefix = "shape:"
)

// Assignment is one PATH=VALUE.
type Assignment struct{ Path, Value string }

// Change is what an assignment did to one field or setting. The values are spelled so that they can be assigned.
type Change struct {
	Path string          `json:"path"`
	Old  json.RawMessage `json:"old"`
	New  json.RawMessage `json:"new"`
}

func (c Change) changesAnything() bool { return !bytes.Equal(c.Old, c.New) }

// A name can hold anything, an equals sign too.
var namedAssignment = regexp.MustCompile(`(?s)^((?:` + bodyPrefix + `|` + jointPrefix + `|` + shapePrefix + `).*\.\w+)=([^=]*)$`)

// ParseAssignment splits PATH=VALUE.
func ParseAssignment(text string) (Assignment, error) {
	if m := namedAssignment.FindStringSubmatch(text); m != nil {
		return Assignment{Path: m[1], Value: m[2]}, nil
	}
	path, value, ok := strings.Cut(text, "=")
	if !ok || path == "" {
		return Assignment{}, fmt.Errorf("%q is not PATH=VALUE; leave no space around the =, and put a value with spaces in quotes", text)
	}
	return Assignment{Path: path, Value: value}, nil
}

// Result is a verified document, and what was done to get it.
type Result struct {
	Document  *document.Document
	Changes   []Change
	Warnings  []string
	Unmatched []Assignment // those that ApplyMatching passed over
}

// Apply makes the assignments in order. One that names nothing in the file is an error of the kind fault.ErrNoMatch.
func Apply(d *document.Document, assignments []Assignment) (*Result, error) {
	a := applier{result: Result{Document: d}}
	return a.apply(assignments)
}

// ApplyMatching is Apply, but passes over the assignments that name nothing in the file, unless all do.
func ApplyMatching(d *document.Document, assignments []Assignment) (*Result, error) {
	a := applier{result: Result{Document: d}, passOver: true}
	result, err := a.apply(assignments)
	if err == nil && len(assignments) > 0 && len(result.Unmatched) == len(assignments) {
		return Apply(d, assignments) // for its error
	}
	return result, err
}

type applier struct {
	result   Result
	passOver bool
}

// apply gives each joint's and each shape's assignment an edit of its own, since it needs the scene as the ones before left it.
// A run of other assignments is one edit, so that fields which only make sense together are verified together.
func (a *applier) apply(assignments []Assignment) (*Result, error) {
	for len(assignments) > 0 {
		count := slices.IndexFunc(assignments, needsFreshScene)
		if count < 0 {
			count = len(assignments)
		}
		var err error
		switch {
		case count > 0:
			err = a.setFields(assignments[:count])
		case strings.HasPrefix(assignments[0].Path, jointPrefix):
			err = a.setInScene(assignments[0], planJoints)
		default:
			err = a.setInScene(assignments[0], planShapes)
		}
		if err != nil {
			return nil, err
		}
		assignments = assignments[max(count, 1):]
	}
	return &a.result, nil
}

func needsFreshScene(a Assignment) bool {
	return strings.HasPrefix(a.Path, jointPrefix) || strings.HasPrefix(a.Path, shapePrefix)
}

// edit makes the result of an edit the document in hand.
func (a *applier) edit(change func(draft *document.Document) (changed bool, err error)) error {
	edited, warnings, err := a.result.Document.Edit(change)
	if err != nil {
		return err
	}
	a.result.Document = edited
	a.warn(warnings...)
	return nil
}

// warn keeps a warning that every edit repeats only once.
func (a *applier) warn(warnings ...string) {
	earlier := len(a.result.Warnings)
	for _, warning := range warnings {
		if !slices.Contains(a.result.Warnings[:earlier], warning) {
			a.result.Warnings = append(a.result.Warnings, warning)
		}
	}
}

// failure names an assignment in its error, or passes over it and returns nil.
func (a *applier) failure(assignment Assignment, err error) error {
	if a.passOver && errors.Is(err, fault.ErrNoMatch) {
		a.result.Unmatched = append(a.result.Unmatched, assignment)
		return nil
	}
	return fmt.Errorf("%s: %w", assignment.Path, err)
}

// setFields makes assignments to fields and to bodies.
func (a *applier) setFields(assignments []Assignment) error {
	return a.edit(func(draft *document.Document) (changed bool, _ error) {
		tree := New(draft.File)
		for _, assignment := range assignments {
			changes, err := a.setField(draft, tree, assignment)
			if err != nil {
				err = a.failure(assignment, err)
			}
			if err != nil {
				return false, err
			}
			a.result.Changes = append(a.result.Changes, changes...)
			changed = changed || slices.ContainsFunc(changes, Change.changesAnything)
		}
		return changed, nil
	})
}

func (a *applier) setField(draft *document.Document, tree *Tree, assignment Assignment) ([]Change, error) {
	if strings.HasPrefix(assignment.Path, bodyPrefix) {
		return a.setBodies(draft.World, assignment)
	}
	change, err := tree.Set(assignment.Path, assignment.Value)
	if err != nil {
		return nil, err
	}
	if looksLikeDegrees(change, assignment.Value) {
		a.warn(fmt.Sprintf("%s: the file holds radians, and %s of them is more than half a turn; for degrees write %[2]sdeg", change.Path, change.New))
	}
	return []Change{change}, nil
}

// plan is an assignment to joints or shapes whose names and value have been read.
type plan struct {
	// read returns the settings as a document has them, as the Old of each change.
	read func(d *document.Document) []Change
	// write changes those that differ from the value, and reports whether there were any.
	write func(draft *document.Document) (changed bool, warnings []string, err error)
}

func (a *applier) setInScene(assignment Assignment, makePlan func(*document.Document, Assignment) (plan, error)) error {
	var p plan
	var changes []Change
	err := a.edit(func(draft *document.Document) (changed bool, err error) {
		p, err = makePlan(draft, assignment)
		if err != nil {
			return false, a.failure(assignment, err)
		}
		changes = p.read(draft)
		changed, warnings, err := p.write(draft)
		if err != nil {
			return false, fmt.Errorf("%s: %w", assignment.Path, err)
		}
		a.warn(warnings...)
		return changed, nil
	})
	if err != nil || changes == nil {
		return err
	}
	for i, after := range p.read(a.result.Document) {
		changes[i].New = after.Old
	}
	a.result.Changes = append(a.result.Changes, changes...)
	return nil
}

// splitSetting returns the name and the setting, in lower case, of a path such as body:door.mass.
func splitSetting[S ~string](path, prefix string, settings []S) (name string, setting S, err error) {
	noun := strings.TrimSuffix(prefix, ":")
	dot := strings.LastIndex(path, ".")
	word := path[dot+1:]
	setting = S(strings.ToLower(word))
	if dot >= 0 && slices.Contains(settings, setting) {
		return path[len(prefix):dot], setting, nil
	}
	near := nearest(word, settings)
	if near != "" {
		return "", "", fmt.Errorf("a %s has no setting %s; did you mean %s?", noun, word, path[:dot+1]+near)
	}
	endings := make([]string, len(settings))
	for i, s := range settings {
		endings[i] = "." + string(s)
	}
	return "", "", fmt.Errorf("end it in %s; any other field of a %s needs its path from hkx dump", words.Choice(endings), noun)
}
