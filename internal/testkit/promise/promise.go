// Package promise lets a test hold what users rely on, so that a release can add to it and never take away.
package promise

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Keep fails the test when a line of the file at path is not among those offered, which breaks a promise.
// It also fails for a line that the file lacks, until a run with $HKX_PROMISE set adds it. Nothing removes a line.
func Keep(tb testing.TB, path string, offered []string) {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	promised := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			tb.Errorf("%s promises this, and it is gone or has changed: %s", path, line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, offered))))
	if os.Getenv("HKX_PROMISE") != "" {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			tb.Fatal(err)
		}
		return
	}
	for _, line := range all {
		if !slices.Contains(promised, line) {
			tb.Errorf("%s lacks this; to promise it for ever, run the test with HKX_PROMISE=1: %s", path, line)
		}
	}
}
