package pack

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/xbg"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// File is a file of a mod that has been read and checked.
type File struct {
	Source    input.File
	Name      string
	Data      []byte
	Game      *fat.Game // nil when nothing in the file says
	Collision bool
	Warnings  []string
	Inputs    []input.File // that were read for it

	failure error
}

// Read reads the named files of a folder, and verifies those that hold collision. Its error is that of the first bad one.
func Read(ctx context.Context, dir input.File, names []string, finder *compendium.Finder) ([]*File, error) {
	var files []*File
	for _, name := range names {
		files = append(files, &File{Source: dir.Join(name), Name: name})
	}
	var done atomic.Int64
	err := parallel.Each(ctx, runtime.GOMAXPROCS(0), slices.Values(files), func(f *File) error {
		f.failure = f.read(finder)
		progress.Report(ctx, "files", int(done.Add(1)), len(files))
		return nil
	})
	if err != nil {
		return nil, err
	}
	bad := slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.failure == nil })
	switch len(bad) {
	case 0:
		return files, nil
	case 1:
		return nil, bad[0].failure
	}
	var others []string
	for _, f := range bad[1:] {
		others = append(others, f.Name)
	}
	return nil, fmt.Errorf("%w (also refused: %s)", bad[0].failure, words.List(others))
}

func (f *File) read(finder *compendium.Finder) (err error) {
	f.Inputs = []input.File{f.Source}
	f.Data, err = f.Source.Read(limit.FileBytes)
	if err != nil {
		return err
	}
	if !batch.MustBeCollision(f.Name, f.Data) {
		f.Game = fat.GameCalled(xbg.Game(f.Data))
		return nil
	}
	d, err := document.Parse(f.Source, f.Data, finder)
	if err != nil {
		return err
	}
	f.Collision = true
	f.Data = d.Data
	f.Inputs = d.Inputs()
	f.Game = fat.GameCalled(cmp.Or(d.Game(), d.GameByHavokVersion()))
	if f.Game == nil {
		return fault.Errorf(fault.ErrRefused, "%s: it is from another game (%s); port it with hkx build, like a file of the game", f.Source.Path, d.Summary())
	}
	findings, unchecked := d.Verify()
	if len(findings) > 0 {
		return fault.Errorf(fault.ErrRefused, "%s: it has %s, such as this in %s: %s; see them with hkx verify, and try hkx repair",
			f.Source.Path, words.Count(len(findings), "fault"), findings[0].Subject, findings[0].Message)
	}
	f.Warnings = slices.Concat(d.Warnings, unchecked)
	if d.Game() == "" {
		f.Warnings = append(f.Warnings, "it lacks the header that the game's own collision files have")
	}
	if !strings.Contains(f.Name, "/") {
		f.Warnings = append(f.Warnings, `it lies at the top of the mod, and replaces a file of the game only at that file's path, such as graphics\car.hkx`)
	}
	return nil
}

// GameOf returns the one game that the files are for. Wanted is the game that the user named, or nil.
func GameOf(dir input.File, files []*File, wanted *fat.Game) (*fat.Game, error) {
	game := wanted
	reason := "the option Game says"
	for _, f := range files {
		switch {
		case f.Game == nil || f.Game == game:
		case game == nil:
			game = f.Game
			reason = f.Name + " is from"
		default:
			return nil, fault.Errorf(fault.ErrRefused, "%s: it is from another game, %s, and %s %s; remove it, or port it with hkx build", f.Source.Path, f.Game.Name, reason, game.Name)
		}
	}
	if game == nil {
		return nil, fault.Errorf(fault.ErrRefused, "%s: none of its files says which game it is for; name that with the option Game", dir.Path)
	}
	return game, nil
}
