package document

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Verify returns every rule that the file breaks, and warnings of what could not be checked.
func (d *Document) Verify() (findings []scene.Finding, unchecked []string) {
	problems := slices.Clone(d.File.Graph.Problems)
	if fault := d.File.Wrapper.SizeFault(); fault != "" {
		problems = append(problems, object.Problem{Rule: "wrapper", Message: fault})
	}
	for _, p := range problems {
		findings = append(findings, scene.Finding{Rule: p.Rule, Subject: WholeFile, Message: p.Message, Box: geom.EmptyBox()})
	}
	inShapes, unchecked := d.World.Shapes.Check()
	return append(findings, inShapes...), unchecked
}

// WholeFile is the subject of a finding about the container or the wrapper.
const WholeFile = "file"

// Edit runs change on a private copy of the document, and returns the result, serialised, read back and verified.
// A fault that the input didn't have is an error; one that it had is among the warnings, since our rules come from other games.
// When change reports false, nothing was changed and the document itself is returned.
func (d *Document) Edit(change func(draft *Document) (changed bool, err error)) (result *Document, warnings []string, err error) {
	draft, err := Parse(d.Source, slices.Clone(d.Data), d.finder)
	if err != nil {
		return nil, nil, err
	}
	changed, err := change(draft)
	if err != nil {
		return nil, nil, d.editError(err)
	}
	result = d
	if changed {
		result, err = d.readBack(draft)
		if err != nil {
			return nil, nil, err
		}
	}
	if p := d.File.Packfile; p != nil {
		if added := result.File.Packfile.Undescribed()[len(p.Undescribed()):]; len(added) > 0 {
			warnings = append(warnings, fmt.Sprintf("the file describes its own classes, but %s had to be added by name and signature alone", words.List(added)))
		}
	}
	before, _ := d.Verify()
	after, _ := result.Verify()
	for _, f := range after {
		// Names and offsets shift with an edit, but a shape that was left alone fails in the same words.
		i := slices.IndexFunc(before, func(old scene.Finding) bool {
			return old.Rule == f.Rule && (old.Message == f.Message || old.Subject == WholeFile && f.Subject == WholeFile)
		})
		if i < 0 {
			return nil, nil, d.errorf("nothing was written, because the result would fail verify: %s; undo that part of the edit", f)
		}
		before = slices.Delete(before, i, i+1)
		warnings = append(warnings, fmt.Sprintf("the input's fault is still there: %s", f))
	}
	return result, warnings, nil
}

// editError asks for the compendium when an edit failed for want of a class, and the classes were only inferred.
func (d *Document) editError(err error) error {
	if errors.Is(err, object.ErrNoClass) && d.Types.Source == InferredTypes {
		return d.errorf("%w; its classes were only inferred, and for this edit it %w", err, compendium.Missing(d.File.Wrapper.CompendiumID()))
	}
	return d.errorf("%w", err)
}

func (d *Document) readBack(draft *Document) (*Document, error) {
	data, err := draft.File.Bytes()
	if err != nil {
		return nil, d.editError(err)
	}
	result, err := Parse(d.Source, data, d.finder)
	if err != nil {
		return nil, fmt.Errorf("nothing was written, because the result can't be read back: %w", err)
	}
	return result, nil
}
