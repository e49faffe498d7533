// Package samples gives tests the real files, which belong to other people and so stay outside the project.
package samples

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Dir returns the samples' folder: $HKX_SAMPLES, or ../shared/samples beside the checkout.
// Without it the test is skipped, or fails in CI.
func Dir(tb testing.TB) string {
	tb.Helper()
	dir := os.Getenv("HKX_SAMPLES")
	if dir == "" {
		dir = filepath.Join(Checkout(tb), "..", "shared", "samples")
	}
	if _, err := os.Stat(filepath.Join(dir, "expected.tsv")); err != nil {
		Missing(tb, "the samples; set HKX_SAMPLES to their folder")
	}
	return dir
}

// Missing skips a test that needs something this machine lacks. CI must have everything, so there it fails.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatalf("CI needs %s", what)
	}
	tb.Skipf("needs %s", what)
}

// Checkout returns the folder that holds go.mod.
func Checkout(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			tb.Fatal("the test is not running inside the checkout")
		}
		dir = filepath.Dir(dir)
	}
}

// Path returns the path of one sample, named with slashes from the samples' folder.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	return filepath.Join(Dir(tb), filepath.FromSlash(name))
}

// Read returns the bytes of one sample.
func Read(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Names returns the name of every Havok file among the samples, compendiums included.
func Names(tb testing.TB) []string {
	tb.Helper()
	var names []string
	err := fs.WalkDir(os.DirFS(Dir(tb)), ".", func(name string, entry fs.DirEntry, err error) error {
		if ext := filepath.Ext(name); err == nil && !entry.IsDir() && ext != ".md" && ext != ".tsv" && ext != ".xml" {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return names
}
