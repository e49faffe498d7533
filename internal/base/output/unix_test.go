//go:build unix

package output_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/output"
)

const roleVariable = "HKX_TEST_WRITER"

// TestMain lets the tests run this program as a writer that meets an accident.
func TestMain(m *testing.M) {
	if role := os.Getenv(roleVariable); role != "" {
		fmt.Print(writeWithAccident(role))
		return
	}
	m.Run()
}

func writeWithAccident(role string) error {
	policy := output.Policy{Force: true}
	large := output.File{Path: "out", Data: make([]byte, 1<<16)}
	if role == "full disk" {
		// Past this size a write fails halfway, as on a full disk.
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4096, Max: 4096}); err != nil {
			return err
		}
		return policy.Write(file("small"), large)
	}
	for {
		if err := policy.Write(large); err != nil {
			return err
		}
	}
}

func writer(t *testing.T, role string) *exec.Cmd {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(program)
	command.Env = append(os.Environ(), roleVariable+"="+role)
	return command
}

func TestAFullDiskLeavesTheOldOutput(t *testing.T) {
	inFolder(t, map[string]string{"out": "old"})
	if said, err := writer(t, "full disk").Output(); !strings.Contains(string(said), "out: can't be written: file too large; check that the disk has room") {
		t.Errorf("got %q, %v", said, err)
	}
	holds(t, map[string]string{"out": "old"})
}

func TestAKillLeavesAWholeOutput(t *testing.T) {
	for range 5 {
		inFolder(t, map[string]string{"out": "old"})
		command := writer(t, "endless")
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- command.Wait() }()
		for drafts := []string{}; len(drafts) == 0 && len(ended) == 0; {
			drafts, _ = filepath.Glob(".hkx-*.part")
		}
		if err := command.Process.Kill(); err != nil || <-ended == nil {
			t.Fatalf("the writer was not killed: %v", err)
		}
		if data, err := os.ReadFile("out"); string(data) != "old" && len(data) != 1<<16 {
			t.Fatalf("the output has %d bytes: %v", len(data), err)
		}
	}
}
