//go:build unix

package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// TestMain has put hkx on the path.
func TestCtrlCOrAClosedTerminalLeavesOnlyWholeFiles(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) { interruptAFolder(t, signal) })
	}
}

func interruptAFolder(t *testing.T, signal os.Signal) {
	const files = 3000
	game := t.TempDir()
	out := t.TempDir()
	first := filepath.Join(game, "0.hkx")
	err := os.WriteFile(first, fixture.Car(), 0o666)
	for i := 1; i < files && err == nil; i++ {
		err = os.Link(first, filepath.Join(game, fmt.Sprint(i, ".hkx")))
	}
	var said strings.Builder
	command := exec.Command("hkx", "export", game, "-o", out, "--format", "png")
	command.Stderr = &said
	if err := errors.Join(err, command.Start()); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for done := []string{}; len(done) == 0 && len(ended) == 0; time.Sleep(time.Millisecond) {
		done, _ = filepath.Glob(filepath.Join(out, "*.png"))
	}
	if err := command.Process.Signal(signal); err != nil || <-ended == nil || !strings.Contains(said.String(), "interrupted") {
		t.Fatalf("got %v and %q", err, &said)
	}
	left, err := os.ReadDir(out)
	if err != nil || len(left) == 0 || len(left) == files {
		t.Fatalf("%d files are left: %v", len(left), err)
	}
	for _, entry := range left {
		const pngEnd = "IEND\xAE\x42\x60\x82"
		if data, _ := os.ReadFile(filepath.Join(out, entry.Name())); filepath.Ext(entry.Name()) != ".png" || !bytes.HasSuffix(data, []byte(pngEnd)) {
			t.Errorf("%s is partial", entry.Name())
		}
	}
}
