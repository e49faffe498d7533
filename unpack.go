package hkxkit

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/ops/unpack"
)

// UnpackOptions tune [Folder.Unpack]. The zero value is the default.
type UnpackOptions struct {
	// Patterns choose files of any kind, by their paths in the game or with *, ? and **. One without a slash is for
	// the last step of a path. Without any, the collision files are chosen, with their companions and the compendium.
	Patterns  []string
	Overwrite bool // replace existing outputs; an input is never replaced
}

// UnpackSummary says how [Folder.Unpack] went.
type UnpackSummary struct {
	Unpacked []string // the names of the files that were written, with slashes, sorted
	Skipped  int      // files whose output was already there
	Failures []error  // one for each entry or archive that failed, sorted
	Warnings []FileWarning
}

// Unpack writes files of a game or a .fat into a folder, at their paths in the game. An output that exists may be the
// user's work, so it is skipped unless the options say to overwrite it. An entry that fails doesn't stop the work.
func (d *Folder) Unpack(ctx context.Context, dir string, options UnpackOptions) (UnpackSummary, error) {
	source := d.set.Dir
	game := archive.Of(source)
	if game == nil {
		return UnpackSummary{}, fault.Errorf(ErrRefused, "%s: this is neither a game nor an archive; give the folder that holds %s, or a .fat file", source.Path, archive.DataFolder)
	}
	w, err := d.walkInto(dir)
	if err != nil {
		return UnpackSummary{}, err
	}
	w.warn(source.Path, game.Warnings...)
	result := UnpackSummary{Failures: slices.Clone(game.Failures), Warnings: w.warnings}
	files, err := unpack.Choose(ctx, game, source.Name, options.Patterns)
	if err != nil {
		return result, fmt.Errorf("%s: %w", source.Path, err)
	}
	root := archive.Root(source)
	policy := output.Policy{Force: options.Overwrite, Inputs: []input.File{root}, NoSync: true}
	done := 0
	err = parallel.Each(ctx, 2*runtime.GOMAXPROCS(0), slices.Values(files), func(file unpack.File) error {
		err := unpackFile(root, file, filepath.Join(dir, filepath.FromSlash(file.Name)), policy)
		w.locked(func() {
			result.count(file.Name, err)
			done++
			progress.Report(ctx, "files", done, len(files))
		})
		return nil
	})
	slices.Sort(result.Unpacked)
	slices.SortFunc(result.Failures, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return result, err
}

func unpackFile(root input.File, file unpack.File, path string, policy output.Policy) error {
	if err := policy.Check(path); err != nil {
		return err
	}
	data, err := file.Entry.Read()
	if err != nil {
		return root.Join(file.Name).Unreadable(err)
	}
	return policy.Write(output.File{Path: path, Data: data})
}

func (s *UnpackSummary) count(name string, err error) {
	switch {
	case err == nil:
		s.Unpacked = append(s.Unpacked, name)
	case errors.Is(err, ErrExists):
		s.Skipped++
	default:
		s.Failures = append(s.Failures, err)
	}
}
