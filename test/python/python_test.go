package python_test

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

func run(tb testing.TB, dir, program string, args ...string) string {
	tb.Helper()
	command := exec.CommandContext(tb.Context(), program, args...)
	command.Dir = dir
	command.Env = append(os.Environ(), "HKX_PROGRAM=", "PYTHONDONTWRITEBYTECODE=1", "PIP_NO_INDEX=1", "PIP_DISABLE_PIP_VERSION_CHECK=1")
	printed, err := command.CombinedOutput()
	if err != nil {
		tb.Fatalf("%s %q: %v\n%s", program, args, err, printed)
	}
	return strings.TrimSpace(string(printed))
}

// newEnvironment returns the python of a fresh virtual environment, made from $HKX_PYTHON or python3.
func newEnvironment(tb testing.TB, options ...string) string {
	base := cmp.Or(os.Getenv("HKX_PYTHON"), "python3")
	if exec.Command(base, "-c", "import sys, ensurepip; sys.exit(sys.version_info < (3, 10))").Run() != nil {
		samples.Missing(tb, "Python 3.10 or later, with venv")
	}
	dir := tb.TempDir()
	run(tb, dir, base, append([]string{"-m", "venv", dir}, options...)...)
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "Scripts", "python.exe")
	}
	return filepath.Join(dir, "bin", "python")
}

// installedWheel returns a python that has the release's wheel, and numpy if the system has.
func installedWheel(tb testing.TB) string {
	python := newEnvironment(tb, "--system-site-packages")
	wheel := run(tb, samples.Checkout(tb), "go", "run", "./tools/release", "-here", "-only", "wheel", "-o", tb.TempDir(), "v9.8.7")
	lines := strings.Split(wheel, "\n")
	run(tb, ".", python, "-m", "pip", "install", lines[len(lines)-1])
	return python
}

// workspace returns a folder with examples/, generated files in gen/, and a stand-in game/.
func workspace(tb testing.TB) string {
	dir := tb.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(samples.Checkout(tb), "examples"))); err != nil {
		tb.Fatal(err)
	}
	b := fixture.New(fixture.WatchDogs)
	stale := b.Mesh(solids.Torus(1, 0.25, 12, 8))
	stale.Get("tree.sections").Index(0).Get("codecParms").SetLane(2, 0.5)
	generated := map[string][]byte{
		"stale.hkx": b.Static(stale),
		"clip.hkx":  animtest.ClipFile(scene.Spline),
		"rig.hkx":   animtest.SkeletonFile(animtest.SkeletonName, 5),
	}
	standin.Write(tb, filepath.Join(dir, "gen"), generated)
	game := standin.Game{"common": {
		`graphics\car.hkx`:   standin.Compressed(fat.WatchDogs, fixture.Car()),
		`graphics\bench.hkx`: standin.Compressed(fat.WatchDogs, fixture.Bench(fixture.WatchDogs)),
	}}
	standin.Write(tb, filepath.Join(dir, "game"), game.Files(fat.WatchDogs))
	standin.Write(tb, dir, map[string][]byte{"game.filelist": []byte("graphics\\car.hkx\n")})
	tb.Setenv("XDG_CACHE_HOME", tb.TempDir())
	return dir
}

func TestTheInstalledWheel(t *testing.T) {
	checkout := samples.Checkout(t)
	python := installedWheel(t)
	t.Run("passes the package's tests", func(t *testing.T) {
		printed := run(t, workspace(t), python, "-W", "error", "-m", "unittest", "discover", "-s", filepath.Join(checkout, "python", "tests"))
		if !regexp.MustCompile(`Ran \d\d+ tests`).MatchString(printed) || os.Getenv("CI") != "" && strings.Contains(printed, "skipped") {
			t.Errorf("too little ran:\n%s", printed)
		}
	})
	t.Run("runs the manual's page", func(t *testing.T) {
		page, err := os.ReadFile(filepath.Join(checkout, "docs", "python.md"))
		if err != nil {
			t.Fatal(err)
		}
		var script string
		for _, block := range regexp.MustCompile("(?s)```python\n(.*?)```").FindAllSubmatch(page, -1) {
			script += string(block[1])
		}
		if printed := run(t, workspace(t), python, "-c", script); !strings.HasPrefix(printed, "25.0 ") {
			t.Errorf("it printed %s", printed)
		}
	})
	t.Run("gives the command", func(t *testing.T) {
		if got := run(t, ".", filepath.Join(filepath.Dir(python), "hkx"), "--version"); got != "hkx version v9.8.7" {
			t.Errorf("got %q", got)
		}
	})
}

func TestPipInstallsFromACloneAndFromAGitURL(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("needs $CI, since it compiles the program twice, once from the last commit")
	}
	checkout := samples.Checkout(t)
	python := newEnvironment(t)
	for _, source := range []string{filepath.Join(checkout, "python"), "git+file://" + filepath.ToSlash(checkout) + "#subdirectory=python"} {
		run(t, ".", python, "-m", "pip", "install", source)
		if got := run(t, workspace(t), python, "-c", "import hkxkit; print(hkxkit.open('examples/wd1-car.hkx').bodies[1].mass)"); got != "25.0" {
			t.Errorf("from %s: got %q", source, got)
		}
		run(t, ".", python, "-m", "pip", "uninstall", "--yes", "hkxkit")
	}
}

// BenchmarkPython reports the seconds that benchmark.py measures, the start of the hkx process included.
func BenchmarkPython(b *testing.B) {
	python := installedWheel(b)
	dir := workspace(b)
	script := filepath.Join(samples.Checkout(b), "python", "tests", "benchmark.py")
	run(b, dir, python, script, "prepare")
	for _, work := range []string{"thousand-files", "million-triangles"} {
		b.Run(work, func(b *testing.B) {
			var total float64
			for b.Loop() {
				var seconds float64
				if _, err := fmt.Sscan(run(b, dir, python, script, work), &seconds); err != nil {
					b.Fatal(err)
				}
				total += seconds
			}
			b.ReportMetric(total/float64(b.N), "s/op")
			b.ReportMetric(0, "ns/op")
		})
	}
}
