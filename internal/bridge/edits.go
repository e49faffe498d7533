package bridge

import (
	"slices"

	"github.com/hkxkit/hkxkit"
)

// change is one of the edits that need nothing but the file, and so serve for a folder too.
type change struct {
	Repair      *hkxkit.RepairOptions
	Transform   *hkxkit.TransformOptions
	Remove      []string
	Set         []string
	SetMatching []string
}

func (a change) apply(c *call, f *hkxkit.File) (*hkxkit.File, hkxkit.Report, error) {
	switch {
	case a.Repair != nil:
		return f.RepairContext(c.ctx, *a.Repair)
	case a.Transform != nil:
		return f.TransformContext(c.ctx, *a.Transform)
	case a.Remove != nil:
		return f.Remove(a.Remove...)
	case a.SetMatching != nil:
		return f.SetMatching(a.SetMatching...)
	}
	return f.Set(a.Set...)
}

func (c *call) holdEdited(original *openFile, edited *hkxkit.File, report hkxkit.Report, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	reply := c.hold(edited, original.opener)
	reply.Report = &report
	return reply, nil
}

func edit(c *call, f *openFile, a change) (any, error) {
	edited, report, err := a.apply(c, f.file)
	return c.holdEdited(f, edited, report, err)
}

type injectArguments struct {
	Source  wireSource
	Options hkxkit.InjectOptions
}

func inject(c *call, f *openFile, a injectArguments) (any, error) {
	edits, err := c.modelOf(a.Source, f.opener)
	if err != nil {
		return nil, err
	}
	edited, report, err := f.file.InjectModel(c.ctx, edits, a.Options)
	return c.holdEdited(f, edited, report, err)
}

type buildArguments struct {
	Sources []wireSource
	Options hkxkit.BuildOptions
}

func build(c *call, donor *openFile, a buildArguments) (any, error) {
	var sources []hkxkit.Source
	var unseen []hkxkit.FileWarning // the warnings of files that Python never held
	for _, sent := range a.Sources {
		source, err := c.receiveSource(sent, donor.opener)
		if err != nil {
			return nil, err
		}
		if f, isFile := source.(*hkxkit.File); isFile && sent.Path != "" {
			for _, warning := range f.Warnings() {
				unseen = append(unseen, hkxkit.FileWarning{File: f.Path(), Message: warning})
			}
		}
		sources = append(sources, source)
	}
	built, report, err := hkxkit.BuildFrom(c.ctx, donor.file, a.Options, sources...)
	for _, warning := range slices.Backward(unseen) {
		report.SourceWarnings = slices.Insert(report.SourceWarnings, 0, warning)
		report.Warnings = slices.Insert(report.Warnings, 0, warning.File+": "+warning.Message)
	}
	return c.holdEdited(donor, built, report, err)
}
