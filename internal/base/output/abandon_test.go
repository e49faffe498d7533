package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAbandonedDraftsAreRemoved(t *testing.T) {
	dir := t.TempDir()
	if _, err := writeDraft(File{Path: filepath.Join(dir, "out"), Data: []byte("part")}, false); err != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadDir(dir)
	discardAll()
	after, _ := os.ReadDir(dir)
	if len(before) != 1 || len(after) != 0 {
		t.Errorf("the folder held %v, and then %v", before, after)
	}
}

func TestTheRemedyFitsTheCause(t *testing.T) {
	for _, c := range []struct {
		code         syscall.Errno
		system, want string
	}{
		{errorSharingViolation, "windows", "close that program"},
		{errorAccessDenied, "windows", "close any program"},
		{errorSharingViolation, "linux", "disk has room"},
		{syscall.ENOSPC, "linux", "disk has room"},
		{syscall.ENOTDIR, "linux", "a file stands where"},
	} {
		if got := remedy(&fs.PathError{Err: c.code}, c.system); !strings.Contains(got, c.want) {
			t.Errorf("error %d on %s: %s", c.code, c.system, got)
		}
	}
}
