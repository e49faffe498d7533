package judges

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// validate has the Khronos validator judge some GLB files.
func validate(t *testing.T, paths []string) {
	t.Helper()
	node, err := exec.LookPath("node")
	if _, absent := os.Stat("testdata/node_modules/gltf-validator"); err != nil || absent != nil {
		samples.Missing(t, "node, and npm ci in test/judges/testdata")
	}
	printed, err := exec.CommandContext(t.Context(), node, append([]string{"testdata/validate.js"}, paths...)...).CombinedOutput()
	if want := fmt.Sprintf("%d files, 0 errors", len(paths)); err != nil || strings.TrimSpace(string(printed)) != want {
		t.Errorf("want %q, got %v:\n%s", want, err, printed)
	}
}

func TestEveryExportedGLBPassesTheKhronosValidator(t *testing.T) {
	hkp, hknp := fixture.New(fixture.WatchDogs), fixture.New(fixture.WatchDogs2)
	documents := map[string]*hkxkit.File{}
	for name, data := range map[string][]byte{"hkp": hkp.Static(hkp.HkpZoo()), "hknp": hknp.Static(hknp.HknpZoo()), "car": fixture.Car(), "puppet": fixture.Puppet(fixture.WatchDogs2)} {
		documents[name] = must(hkxkit.Parse(name, data, hkxkit.OpenOptions{}))
	}
	for _, name := range containertest.Names(t) {
		if d := must(hkxkit.Open(samples.Path(t, name), hkxkit.OpenOptions{})); d.CheckExport("glb") == nil {
			documents[name] = d
		}
	}
	dir := t.TempDir()
	var paths []string
	for name, d := range documents {
		path := filepath.Join(dir, name+".glb")
		must(0, d.Export(path, hkxkit.ExportOptions{}))
		paths = append(paths, path)
	}
	validate(t, paths)
}
