package cli

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// collectLazily tunes the garbage collector for a folder, unless the user has. Only a few megabytes are ever live,
// so by default it would run after every few files.
func collectLazily() (undo func()) {
	const percent, softLimit = 1500, 200 << 20
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	oldPercent, oldLimit := debug.SetGCPercent(percent), debug.SetMemoryLimit(softLimit)
	return func() {
		debug.SetGCPercent(oldPercent)
		debug.SetMemoryLimit(oldLimit)
	}
}

// collectingBetween stops all work for a garbage collection every so many files. Beside the work, a collection gets a
// quarter of the cores, and slows every worker while it drags on.
func collectingBetween(work func(batch.File, []byte) error) func(batch.File, []byte) error {
	const filesPerCollection = 500
	var (
		files   atomic.Int64
		working sync.RWMutex
	)
	return func(f batch.File, data []byte) error {
		if files.Add(1)%filesPerCollection == 0 {
			working.Lock()
			runtime.GC()
			working.Unlock()
		}
		working.RLock()
		defer working.RUnlock()
		return work(f, data)
	}
}

// eachInFolder runs work on every Havok file of a run, with a progress bar on a terminal, and then lists the files that failed.
func (a *app) eachInFolder(ctx context.Context, run *batch.Run, work func(batch.File, []byte) error) error {
	a.useFolder(run.Dir)
	defer collectLazily()()
	finish := a.showProgress(ctx, run)
	err := run.Each(ctx, collectingBetween(work))
	finish()
	for _, link := range run.LinkedFolders {
		a.warnOnly(link, "this link to a folder was not followed; give it as the folder to work on")
	}
	if len(run.Failures) > 0 {
		a.say("%s failed:", words.Count(len(run.Failures), "file"))
	}
	for _, failure := range run.Failures {
		a.say("  %s", failure)
	}
	return err
}

func (a *app) showProgress(ctx context.Context, run *batch.Run) (finish func()) {
	file, ok := a.Err.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return func() {}
	}
	bar := progressbar.NewOptions(max(run.Total(ctx), 1), progressbar.OptionSetWriter(file), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetDescription("files"))
	// A bar that can't be drawn is no reason to stop.
	run.Progress, a.clearLine = func() { _ = bar.Add(1) }, func() { _ = bar.Clear() }
	return func() {
		_ = bar.Clear()
		a.clearLine = nil
	}
}

// parse reads one file of a folder, and says where its compendium was found.
func (a *app) parse(f batch.File, data []byte) (*document.Document, error) {
	d, err := document.Parse(f.Path, data, a.finder)
	if err == nil {
		a.announce(d)
	}
	return d, err
}

// filesOrFolder expands the arguments of a command that takes files or one folder.
func filesOrFolder(args []string) (files []string, folder string, err error) {
	if files, err = expandAll(args); err != nil {
		return nil, "", err
	}
	for _, path := range files {
		if isFolder(path) && len(files) > 1 {
			return nil, "", usagef("%s is a folder, and a folder must be given alone", path)
		} else if isFolder(path) {
			return nil, path, nil
		}
	}
	return files, "", nil
}

// failedIf returns the exit status for a run in which some files failed, whose errors have been printed.
func failedIf(failures int) error {
	if failures > 0 {
		return status(exitFailed)
	}
	return nil
}
