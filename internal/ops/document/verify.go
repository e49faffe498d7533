package document

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Verify returns the file's faults. It warns of what could not be checked, and of flaws that games tolerate.
func (d *Document) Verify() (faults []scene.Finding, warnings []string) {
	findings, warnings := d.check()
	for _, f := range findings {
		if f.Tolerated {
			warnings = append(warnings, f.String())
		} else {
			faults = append(faults, f)
		}
	}
	return faults, warnings
}

// check returns every rule that the file breaks, tolerated or not, and what could not be checked.
func (d *Document) check() (findings []scene.Finding, unchecked []string) {
	problems := slices.Clone(d.File.Graph.Problems)
	if wrong := d.File.Wrapper.SizeFault(); wrong != "" {
		problems = append(problems, object.Problem{Rule: scene.RuleWrapper, Message: wrong})
	}
	for _, p := range problems {
		findings = append(findings, scene.Finding{Rule: p.Rule, Subject: WholeFile, Message: p.Message, Box: geom.EmptyBox()})
	}
	inWorld, unchecked := d.World.Check()
	return append(findings, inWorld...), unchecked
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
	draft.allowBorrowing()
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
	// This comes first, so that a large draft is freed before the result is checked.
	warnings = slices.Concat(d.undescribedIn(result), result.World.PulledApart(draft.World))
	faults, err := d.judge(result)
	if err != nil {
		return nil, nil, err
	}
	return result, append(warnings, faults...), nil
}

// undescribedIn warns of the classes that an edit added to a packfile that describes its own.
func (d *Document) undescribedIn(result *Document) []string {
	if d.File.Packfile == nil {
		return nil
	}
	added := result.File.Packfile.Undescribed()[len(d.File.Packfile.Undescribed()):]
	if len(added) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the file describes its own classes, but %s had to be added by name and signature alone", words.List(added))}
}

// judge returns an error for a fault of an edit's result that the document doesn't have, and warns of those that it has.
// What we write is held to the strict rule, so a new flaw is an error even where games tolerate it.
func (d *Document) judge(result *Document) (warnings []string, err error) {
	before, _ := d.check()
	after, _ := result.check()
	for _, f := range after {
		i := slices.IndexFunc(before, func(old scene.Finding) bool { return isInherited(f, old) })
		switch {
		case i >= 0:
			before = slices.Delete(before, i, i+1)
			if !f.Tolerated {
				warnings = append(warnings, fmt.Sprintf("the input's fault is still there: %s", f))
			}
		case f.Rule == physics.RuleAngle:
			// Only a field that was set by its path gets here, and the user may mean it.
			warnings = append(warnings, fmt.Sprintf("%s: %s; the file holds radians, so for degrees end the number in deg, as in 70deg", f.Subject, f.Message))
		default:
			return nil, fault.Errorf(fault.ErrRefused, "%s: nothing was written, because the result would fail verify: %s; undo that part of the edit", d.Path, f)
		}
	}
	return warnings, nil
}

// isInherited reports whether a finding in an edit's result is one of its input's. Names and offsets shift with an edit,
// but a shape that was left alone fails in the same words. A tolerated flaw may also be scaled with its shape.
func isInherited(f, old scene.Finding) bool {
	sameWords := f.Message == old.Message
	sameSubject := f.Subject == old.Subject && (f.Subject == WholeFile || f.Tolerated && old.Tolerated)
	return f.Rule == old.Rule && (sameWords || sameSubject)
}

// editError asks for the compendium when an edit failed for want of a class, and the classes were only inferred.
func (d *Document) editError(err error) error {
	if errors.Is(err, object.ErrNoClass) && d.Types.Source == InferredTypes {
		return d.errorf("%w; its classes were only inferred, and for this edit it %w", err, compendium.Missing(d.File.Wrapper.CompendiumID()))
	}
	if errors.Is(err, object.ErrNoClass) {
		return d.errorf("%w; the class can also be borrowed, if the option Types names a folder of the same game's files", err)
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
	result.Types.Loans = draft.loansUsedIn(result)
	return result, nil
}
