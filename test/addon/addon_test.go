package addon_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids/blender"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

// prepare builds the zip, and moves the test into a folder with examples/ and gen/.
// It returns the folder of the scripts.
func prepare(t *testing.T) string {
	if _, err := exec.LookPath("blender"); err != nil {
		samples.Missing(t, "blender")
	}
	checkout := samples.Checkout(t)
	dir := t.TempDir()
	release := exec.CommandContext(t.Context(), "go", "run", "./tools/release", "-here", "-only", "blender", "-o", dir, "v9.8.7")
	release.Dir = checkout
	release.Stderr = os.Stderr
	zip, err := release.Output()
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(checkout, "examples"))); err != nil {
		t.Fatal(err)
	}
	standin.Write(t, filepath.Join(dir, "gen"), map[string][]byte{
		"clip.hkx": animtest.ClipFile(scene.Spline),
		"rig.hkx":  animtest.SkeletonFile(animtest.SkeletonName, 5),
	})
	scripts := filepath.Join(checkout, "blender", "tests")
	t.Setenv("HKX_ADDON", strings.TrimSpace(string(zip)))
	t.Setenv("HKX_PROGRAM", "")
	t.Setenv("XDG_CACHE_HOME", filepath.Join(dir, "cache"))
	t.Setenv("PYTHONDONTWRITEBYTECODE", "1")
	t.Chdir(dir)
	return scripts
}

func TestTheInstalledAddOn(t *testing.T) {
	sampleFolder := ""
	t.Run("finds the samples", func(t *testing.T) { sampleFolder, _ = filepath.Abs(samples.Dir(t)) })
	scripts := prepare(t)
	t.Setenv("HKX_SAMPLES", sampleFolder)
	t.Run("without a window", func(t *testing.T) {
		t.Setenv("BLENDER_USER_RESOURCES", t.TempDir())
		blender.Run(t, "--python", filepath.Join(scripts, "background.py"))
	})
	t.Run("in a window", func(t *testing.T) {
		if _, err := exec.LookPath("xvfb-run"); err != nil {
			samples.Missing(t, "xvfb-run")
		}
		t.Setenv("BLENDER_USER_RESOURCES", t.TempDir())
		printed := blender.RunInAWindow(t, "--enable-event-simulate", "--python", filepath.Join(scripts, "window.py"))
		if !strings.Contains(printed, "every step passed") || strings.Contains(printed, "Traceback") {
			t.Error(printed)
		}
	})
}
