package hkxkit_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hkxkit/hkxkit"
)

func TestInputsAreNeverOverwritten(t *testing.T) {
	dir := t.TempDir()
	original := filepath.Join(dir, "bench.hkx")
	model := filepath.Join(dir, "bench.obj")
	check(os.WriteFile(original, must(os.ReadFile("examples/wd1-bench.hkx")), 0o666))
	bench := must(hkxkit.Open(original, hkxkit.OpenOptions{}))
	check(bench.Export(model, hkxkit.ExportOptions{}))
	injected, _, err := bench.Inject(model, hkxkit.InjectOptions{})
	check(err)
	repaired, report, err := injected.Repair(hkxkit.RepairOptions{All: true})
	check(err)
	if len(report.Changes) != 6 {
		t.Errorf("repairing everything changed %v", report.Changes)
	}
	for _, input := range []string{original, model} {
		if err := repaired.Save(input, hkxkit.SaveOptions{Overwrite: true}); err == nil || !strings.Contains(err.Error(), "inputs are never changed") {
			t.Errorf("saving over %s: %v", input, err)
		}
	}
	if err := bench.Export(model, hkxkit.ExportOptions{}); err == nil || !strings.Contains(err.Error(), "already exists") {
		t.Errorf("exporting twice: %v", err)
	}
}

func TestAFileServesManyGoroutines(t *testing.T) {
	car := must(hkxkit.Open("examples/wd1-car.hkx", hkxkit.OpenOptions{}))
	var users sync.WaitGroup
	for range 4 {
		users.Go(func() {
			findings, _ := car.Verify()
			if _, _, err := car.Repair(hkxkit.RepairOptions{All: true}); err != nil || findings != nil || car.Warnings() != nil || len(car.Scene().Shapes) != 10 {
				t.Errorf("got %v and the error %v", findings, err)
			}
		})
	}
	users.Wait()
}
