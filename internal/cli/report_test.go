package cli_test

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hkxkit/hkxkit/internal/cli"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAReportThatCantBeWrittenIsAFailure(t *testing.T) {
	car := filepath.Join(samples.Checkout(t), "examples", "wd1-car.hkx")
	for _, args := range [][]string{{"info", car}, {"info", car, "--json"}, {"verify", car}, {"dump", car}, {"diff", car, car}, {"--help"}} {
		var said strings.Builder
		status := cli.Run(t.Context(), args, cli.Console{Out: fullDisk{}, Err: &said})
		if status != 1 || !strings.Contains(said.String(), "the report can't be written") {
			t.Errorf("%v: exit status %d, and %q", args, status, &said)
		}
	}
}

func TestAnOldEnvironmentIsShownWithItsLineBreaks(t *testing.T) {
	var printed strings.Builder
	status := cli.Run(t.Context(), []string{"info", samples.Path(t, "skeletons/550-4101.hkx")}, cli.Console{Out: &printed, Err: &printed})
	text := printed.String()
	if status != 0 || !strings.Contains(text, "Havok 5.5.0-r1") || !strings.Contains(text, "\n    | ") || strings.Contains(text, "\uFFFD") {
		t.Errorf("got %s", text)
	}
}
