package hkxkit

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/mod"
	"github.com/hkxkit/hkxkit/internal/ops/pack"
)

// The values of [PackOptions].Game.
const (
	GameWatchDogs  = "wd1"
	GameWatchDogs2 = "wd2"
	GameLegion     = "legion"
)

// The forms of a mod. The first two are the values of [PackOptions].For.
const (
	FormNexusTools     = "nexustools"     // a zip for Watch Dogs' mod loader
	FormDisruptManager = "disruptmanager" // a zip for the mod manager of all three games
	FormArchive        = "archive"        // a .fat and its .dat
)

// PackOptions tune [Folder.Pack]. The zero value is the default.
type PackOptions struct {
	Game      string // one of the Game constants; "" tells it from the files
	For       string // who takes a zip; "" means NexusTools for Watch Dogs, and DisruptManager for the others
	Name      string // that a mod manager shows; "" means the folder's
	Author    string
	Overwrite bool // replace an existing output; an input, or an archive with a name of the game's own, is never replaced
	Strict    bool // a warning is a failure, and nothing is written
}

// PackReport says what [Folder.Pack] wrote. It marshals to the JSON that hkx pack prints.
type PackReport struct {
	Outputs  []string      `json:"outputs"`
	Game     string        `json:"game"`
	Form     string        `json:"form"`     // one of the Form constants
	Files    []string      `json:"files"`    // by their paths in the game
	Verified int           `json:"verified"` // how many of them hold collision
	Install  string        `json:"install"`
	Remove   string        `json:"remove"`
	Caution  string        `json:"caution,omitempty"`
	Warnings []FileWarning `json:"warnings"`
}

// Pack makes a mod of the folder's files, which lie at their paths in the game. The path ends in .zip, or in .fat for a
// pair of .fat and .dat. A faulty collision file, one from another game, or two names with one hash are refused.
// The same files and options give the same bytes. After an error, the report has the warnings so far.
func (d *Folder) Pack(ctx context.Context, path string, options PackOptions) (PackReport, error) {
	dir := d.set.Dir
	target := pack.Target{Path: path, Manager: mod.Form(strings.ToLower(options.For))}
	wanted := fat.GameCalled(options.Game)
	switch {
	case options.Game != "" && wanted == nil:
		return PackReport{}, fault.Errorf(ErrBadOption, "the option Game takes %s, not %q", words.Choice(fat.IDs()), options.Game)
	case d.set.Named != nil:
		return PackReport{}, fault.Errorf(ErrBadOption, "a mod is packed from one folder, in which the files lie at their paths in the game")
	case d.Game() != "":
		return PackReport{}, fault.Errorf(ErrRefused, "%s: this is a game or an archive; give the folder that holds your changed files", dir.Path)
	}
	policy := output.Policy{Force: options.Overwrite, Inputs: slices.Clone(d.opener.given)}
	if err := cmp.Or(target.Check(), policy.Check(target.Paths()...)); err != nil {
		return PackReport{}, err
	}
	listing, err := pack.List(dir)
	if err != nil {
		return PackReport{}, err
	}
	files, err := pack.Read(ctx, dir, listing.Names, d.finder)
	if err != nil {
		return PackReport{}, err
	}
	m := mod.Mod{Name: cmp.Or(options.Name, filepath.Base(cmp.Or(dir.DiskPath(), dir.Path))), Author: options.Author}
	m.Game, err = pack.GameOf(dir, files, wanted)
	if err != nil {
		return PackReport{}, err
	}
	form, err := target.Form(m.Game)
	if err != nil {
		return PackReport{}, err
	}
	report := PackReport{Outputs: target.Paths(), Game: m.Game.Name, Form: string(form), Files: listing.Names, Warnings: []FileWarning{}}
	for _, f := range files {
		m.Files = append(m.Files, mod.File{Name: f.Name, Data: f.Data})
		policy.Inputs = append(policy.Inputs, f.Inputs...)
		report.warn(f.Source.Path, f.Warnings...)
		if f.Collision {
			report.Verified++
		}
	}
	if len(listing.LeftOut) > 0 {
		report.warn(dir.Path, "no game reads these, so they were left out: "+words.List(listing.LeftOut))
	}
	if form == mod.Archive && options.Name+options.Author != "" {
		report.warn(path, "a .fat has no place for the option Name or the option Author; a .zip has")
	}
	instructions := m.Instructions(form, path)
	report.Install = instructions.Install
	report.Remove = instructions.Remove
	report.Caution = instructions.Caution

	outputs, err := target.Encode(m, form)
	switch {
	case err != nil:
		return report, fmt.Errorf("%s: %w", dir.Path, err)
	case options.Strict && len(report.Warnings) > 0:
		return report, fault.Errorf(ErrRefused, "%s: not written, because the option Strict makes a warning a failure", path)
	}
	return report, policy.Write(outputs...)
}

func (r *PackReport) warn(path string, messages ...string) {
	for _, message := range messages {
		r.Warnings = append(r.Warnings, FileWarning{File: path, Message: message})
	}
}
