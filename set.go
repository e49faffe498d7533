package hkxkit

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
)

// FieldChange is what one assignment did. The values are spelled as in a dump.
type FieldChange struct {
	Path string          `json:"path"`
	Old  json.RawMessage `json:"old"`
	New  json.RawMessage `json:"new"`
}

// Set makes assignments in order, each spelled PATH=VALUE, such as "body:door_left.mass=40", "joint:*.angle=-70,0" or
// "shape:hull_3.surface=5". One that names nothing in the file is an error of the kind [ErrNoMatch]. See docs/fields.md.
func (f *File) Set(assignments ...string) (*File, Report, error) {
	return f.set(fields.Apply, assignments)
}

// SetMatching is [File.Set] for one file of many. It passes over the assignments that name nothing in this one,
// and lists them in [Report.Unmatched]. Only if none names anything is there an error of the kind [ErrNoMatch].
func (f *File) SetMatching(assignments ...string) (*File, Report, error) {
	return f.set(fields.ApplyMatching, assignments)
}

func (f *File) set(apply func(*document.Document, []fields.Assignment) (*fields.Result, error), assignments []string) (*File, Report, error) {
	var parsed []fields.Assignment
	for _, text := range assignments {
		assignment, err := fields.ParseAssignment(text)
		if err != nil {
			return nil, Report{}, badOption(err)
		}
		parsed = append(parsed, assignment)
	}
	result, err := apply(f.doc, parsed)
	if err != nil {
		return nil, Report{}, refusal(err)
	}
	report := Report{Warnings: result.Warnings}
	for _, c := range result.Changes {
		report.Fields = append(report.Fields, FieldChange(c))
		report.Changes = append(report.Changes, changeOfField(c))
	}
	for _, assignment := range result.Unmatched {
		report.Unmatched = append(report.Unmatched, assignment.Path+"="+assignment.Value)
	}
	return f.derived(result.Document), report, nil
}

func changeOfField(c fields.Change) Change {
	if bytes.Equal(c.Old, c.New) {
		return Change{Shape: c.Path, Action: ActionKept, Detail: fmt.Sprintf("%s, as it was", c.Old)}
	}
	return Change{Shape: c.Path, Action: ActionSet, Detail: fmt.Sprintf("%s -> %s", c.Old, c.New)}
}
