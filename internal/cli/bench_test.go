//go:build linux

package cli_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/program"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// BenchmarkExportFolder times hkx export against cp -r, in pairs, and reports medians. Give it -benchtime 7x for seven pairs.
// The files lie in $TMPDIR, whose file system decides how fast cp is.
func BenchmarkExportFolder(b *testing.B) {
	hkx := program.Build(b)
	for _, files := range []int{2_300, 23_000} {
		b.Run(fmt.Sprint(files, " files"), func(b *testing.B) {
			dir := b.TempDir()
			game := filepath.Join(dir, "game")
			exportable := layOutGame(b, game, files)
			var exports []program.Cost
			var copies, ratios []float64
			for pair := 0; b.Loop(); pair++ {
				// Nothing is deleted between runs, since some file systems are slow to reuse what was just freed.
				out := filepath.Join(dir, strconv.Itoa(pair))
				warm(b, game)
				copied := timeAlone(b, "cp", "-r", game, out+"-copy")
				exported := timeAlone(b, hkx, "export", game, "-o", out+"-export")
				if want := fmt.Sprintf("Exported %d files", exportable); !strings.Contains(exported.Output, want) {
					b.Fatalf("got %q, want %q", exported.Output, want)
				}
				exports = append(exports, exported)
				copies = append(copies, copied.Seconds)
				ratios = append(ratios, exported.Seconds/copied.Seconds)
			}
			program.Report(b, exports)
			b.ReportMetric(program.Median(copies), "cp-s")
			b.ReportMetric(program.Median(ratios), "times-cp")
		})
	}
}

// layOutGame repeats the samples under 100 KB, twenty to a folder, and puts the compendiums where unpackers leave them.
// It returns how many of the files hold something that can be exported; the others cost an error each.
func layOutGame(b *testing.B, game string, files int) (exportable int) {
	undecodable := []string{"real/xenoverse2/HavokMeshTemplate.hkx"}
	write := func(name string, data []byte) {
		full := filepath.Join(game, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(full), 0o777); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(full, data, 0o666); err != nil {
			b.Fatal(err)
		}
	}
	for _, name := range containertest.Compendiums {
		folder := "__UNKNOWN/misc"
		if path.Ext(name) == ".hkc" {
			folder = "generated/physics"
		}
		write(path.Join(folder, path.Base(name)), samples.Read(b, name))
	}
	names := slices.DeleteFunc(containertest.Names(b), func(name string) bool { return len(samples.Read(b, name)) >= 100_000 })
	for k, name := range names {
		data := samples.Read(b, name)
		for i := k; i < files; i += len(names) {
			write(fmt.Sprintf("graphics/district_%d/props_%d/prop_%d.hkx", i/1000, i/20, i), data)
			if !slices.Contains(undecodable, name) {
				exportable++
			}
		}
	}
	return exportable
}

// warm reads every file, so that neither command waits for the disk to deliver them.
func warm(b *testing.B, dir string) {
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_, err = os.ReadFile(name)
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
}

// timeAlone keeps what an earlier command wrote from slowing this one.
func timeAlone(b *testing.B, name string, args ...string) program.Cost {
	syscall.Sync()
	return program.Time(b, name, args...)
}
