package output

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAbandonRemovesDrafts(t *testing.T) {
	dir := t.TempDir()
	if _, err := (Policy{}).draft(File{Path: filepath.Join(dir, "out")}); err != nil {
		t.Fatal(err)
	}
	Abandon()
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}
