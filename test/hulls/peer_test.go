package hulls

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/hkxkit/hkxkit/internal/format"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

const budget = 16

// cover is the corners of some hulls, and the time on one processor that it took to find them.
type cover struct {
	Hulls   [][]geom.Vec
	Seconds float64
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// load returns a real model as one welded mesh, with Y up as in its file.
func load(tb testing.TB, name string) geom.Mesh {
	model, err := format.ParseModel(name+".obj", samples.Read(tb, "../data/models/"+name+".obj"))
	check(tb, err)
	var whole geom.Mesh
	for _, o := range model.Objects {
		whole.Append(o.Mesh)
	}
	return whole.Welded()
}

// peerCover runs CoACD with its default settings, from the conda environment at $HKX_COACD.
// That takes minutes, so its answers are kept in the folder $HKX_COACD_CACHE, if that is set.
func peerCover(tb testing.TB, name string, model geom.Mesh) (c cover) {
	environment := os.Getenv("HKX_COACD")
	if environment == "" {
		tb.Skip("set HKX_COACD to the folder of a conda environment that has coacd")
	}
	folder := os.Getenv("HKX_COACD_CACHE")
	if folder == "" {
		folder = tb.TempDir()
	}
	kept := filepath.Join(folder, name+".json")
	answer, err := os.ReadFile(kept)
	if err != nil {
		question, err := json.Marshal(model)
		check(tb, err)
		command := exec.CommandContext(tb.Context(), filepath.Join(environment, "bin", "python"), "testdata/peer.py", strconv.Itoa(budget))
		command.Stdin = bytes.NewReader(question)
		command.Stderr = os.Stderr
		// More threads would add their waiting to its processor time.
		command.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "CONDA_PREFIX="+environment)
		answer, err = command.Output()
		check(tb, err)
		check(tb, os.WriteFile(kept, answer, 0o600))
	}
	check(tb, json.Unmarshal(answer, &c))
	return c
}
