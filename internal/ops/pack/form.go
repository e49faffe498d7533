package pack

import (
	"path/filepath"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/mod"
)

// Target is where a mod goes, and the manager that the user named, if any.
type Target struct {
	Path    string
	Manager mod.Form
}

func (t Target) extension() string { return strings.ToLower(filepath.Ext(t.Path)) }

// Check returns an error for a target that suits no game.
func (t Target) Check() error {
	switch {
	case t.Manager != "" && t.Manager != mod.NexusTools && t.Manager != mod.DisruptManager:
		return fault.Errorf(fault.ErrBadOption, "the option For takes %s or %s, not %q", mod.NexusTools, mod.DisruptManager, t.Manager)
	case t.extension() != ".zip" && t.extension() != ".fat":
		return fault.Errorf(fault.ErrBadOption, "%s: the output's extension chooses the form; end it in .zip for a mod manager, or in .fat for a pair of .fat and .dat", t.Path)
	case t.extension() == ".fat" && t.Manager != "":
		return fault.Errorf(fault.ErrBadOption, "%s: a mod for %s is a zip; end the output in .zip, or leave out the option For", t.Path, t.Manager)
	}
	return nil
}

// Paths returns the files that are written.
func (t Target) Paths() []string {
	if t.extension() == ".fat" {
		return []string{t.Path, strings.TrimSuffix(t.Path, filepath.Ext(t.Path)) + ".dat"}
	}
	return []string{t.Path}
}

// Form returns the form that a game's mod takes.
func (t Target) Form(game *fat.Game) (mod.Form, error) {
	switch {
	case t.extension() == ".fat":
		return mod.Archive, nil
	case t.Manager == mod.NexusTools && game != fat.WatchDogs:
		return "", fault.Errorf(fault.ErrRefused, "%s: NexusTools is only for Watch Dogs, and these files are for %s; leave out the option For", t.Path, game.Name)
	case t.Manager != "":
		return t.Manager, nil
	case game == fat.WatchDogs:
		return mod.NexusTools, nil
	}
	return mod.DisruptManager, nil
}

// Encode returns the files of a mod in a form.
func (t Target) Encode(m mod.Mod, form mod.Form) ([]output.File, error) {
	if form == mod.Archive {
		index, data, err := m.Archive()
		return []output.File{{Path: t.Path, Data: index}, {Path: t.Paths()[1], Data: data}}, err
	}
	zipped := m.DisruptManager
	if form == mod.NexusTools {
		zipped = m.NexusTools
	}
	data, err := zipped()
	return []output.File{{Path: t.Path, Data: data}}, err
}
