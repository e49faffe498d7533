package hkxkit

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/ops/fields"
)

// FieldChange is what one assignment did. The values are spelled as in a dump.
type FieldChange struct {
	Path string          `json:"path"`
	Old  json.RawMessage `json:"old"`
	New  json.RawMessage `json:"new"`
}

// Set makes assignments in order, each spelled PATH=VALUE, such as "body:door_left.mass=40". See docs/fields.md.
func (f *File) Set(assignments ...string) (*File, Report, error) {
	parsed := make([]fields.Assignment, len(assignments))
	for i, text := range assignments {
		var err error
		if parsed[i], err = fields.ParseAssignment(text); err != nil {
			return nil, Report{}, badOption(err)
		}
	}
	doc, changes, warnings, err := fields.Apply(f.doc, parsed)
	if err != nil {
		return nil, Report{}, refusal(err)
	}
	report := Report{Warnings: warnings}
	for _, c := range changes {
		report.Fields = append(report.Fields, FieldChange(c))
		report.Changes = append(report.Changes, changeOfField(c))
	}
	return f.derived(doc), report, nil
}

func changeOfField(c fields.Change) Change {
	if bytes.Equal(c.Old, c.New) {
		return Change{Shape: c.Path, Action: ActionKept, Detail: fmt.Sprintf("%s, as it was", c.Old)}
	}
	return Change{Shape: c.Path, Action: ActionSet, Detail: fmt.Sprintf("%s -> %s", c.Old, c.New)}
}
