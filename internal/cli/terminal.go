package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/hkxkit/hkxkit"
)

// Console is what the program talks to.
type Console struct {
	In       io.Reader
	Out, Err io.Writer
	// OwnWindow is set when the window closes with the program, as after a double-click or a drop on Windows.
	OwnWindow bool
	// Games, if set, finds the games that are installed.
	Games func() []hkxkit.InstalledGame
}

// terminal keeps results, messages and the progress bar out of each other's way. As a writer it is standard output.
type terminal struct {
	console Console

	mutex      sync.Mutex
	writeError error // the first on standard output
	bar        *progressbar.ProgressBar
	stage      hkxkit.Progress // what the bar shows
}

func (t *terminal) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.clearBar()
	n, err := t.console.Out.Write(data)
	if t.writeError == nil {
		t.writeError = err
	}
	return n, err
}

// say writes a line to standard error.
func (t *terminal) say(line string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.clearBar()
	fmt.Fprintln(t.console.Err, line)
}

// finish takes the bar away, and returns the error that kept a result from being written.
func (t *terminal) finish() error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.clearBar()
	return t.writeError
}

// showProgress returns a context whose work draws a bar, if standard error is a terminal.
func (t *terminal) showProgress(ctx context.Context) context.Context {
	screen, isFile := t.console.Err.(*os.File)
	if !isFile || !term.IsTerminal(int(screen.Fd())) {
		return ctx
	}
	return hkxkit.WithProgress(ctx, t.draw)
}

// A bar that can't be drawn is no reason to stop, so its errors are dropped.
func (t *terminal) draw(now hkxkit.Progress) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.bar == nil || now.Stage != t.stage.Stage || now.Total != t.stage.Total {
		t.clearBar()
		t.bar = newBar(t.console.Err, now)
		t.stage = now
	}
	_ = t.bar.Set(now.Done)
}

func (t *terminal) clearBar() {
	if t.bar != nil {
		_ = t.bar.Clear()
		t.bar = nil
	}
}

func newBar(screen io.Writer, stage hkxkit.Progress) *progressbar.ProgressBar {
	const unknown = -1
	total := stage.Total
	if total == 0 {
		total = unknown
	}
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(screen),
		progressbar.OptionSetDescription(stage.Stage),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish())
}
