//go:build linux

package cli_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// BenchmarkExportFolder times hkx export against cp -r, in pairs, and reports medians. Give it -benchtime 7x for seven pairs.
// The files lie in $TMPDIR, whose file system decides how fast cp is.
func BenchmarkExportFolder(b *testing.B) {
	program := filepath.Join(b.TempDir(), "hkx")
	timeCommand(b, "go", "build", "-o", program, filepath.Join(samples.Checkout(b), "cmd", "hkx"))
	for _, files := range []int{2_300, 23_000} {
		b.Run(fmt.Sprint(files, " files"), func(b *testing.B) {
			dir := b.TempDir()
			game := filepath.Join(dir, "game")
			exportable := layOutGame(b, game, files)
			figures := map[string][]float64{}
			for pair := 0; b.Loop(); pair++ {
				// Nothing is deleted between runs, since some file systems are slow to reuse what was just freed.
				out := filepath.Join(dir, strconv.Itoa(pair))
				warm(b, game)
				copied := timeCommand(b, "cp", "-r", game, out+"-copy")
				exported := timeCommand(b, program, "export", game, "-o", out+"-export")
				if want := fmt.Sprintf("Exported %d files", exportable); !strings.Contains(exported.output, want) {
					b.Fatalf("got %q, want %q", exported.output, want)
				}
				for unit, x := range map[string]float64{"times-cp": exported.seconds / copied.seconds, "cp-s": copied.seconds, "export-s": exported.seconds,
					"cp-cpu-s": copied.cpu, "export-cpu-s": exported.cpu, "peak-MB": exported.peak} {
					figures[unit] = append(figures[unit], x)
				}
			}
			for unit, values := range figures {
				slices.Sort(values)
				b.ReportMetric(values[len(values)/2], unit)
			}
			b.ReportMetric(slices.Max(figures["peak-MB"]), "peak-MB")
			b.ReportMetric(0, "ns/op")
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

type commandCost struct {
	seconds, cpu, peak float64
	output             string
}

func timeCommand(b *testing.B, name string, args ...string) commandCost {
	// What an earlier command wrote must not slow this one.
	syscall.Sync()
	var output strings.Builder
	command := exec.Command(name, args...)
	command.Stdout = &output
	start := time.Now()
	if err := command.Start(); err != nil {
		b.Fatal(err)
	}
	peak := make(chan float64)
	go func() { peak <- watchMemory(command.Process.Pid) }()
	// An export with failures exits with 1, and its summary is checked instead.
	if err := command.Wait(); err != nil && output.Len() == 0 {
		b.Fatalf("%s: %v", command, err)
	}
	seconds := time.Since(start).Seconds()
	state := command.ProcessState
	return commandCost{seconds, (state.UserTime() + state.SystemTime()).Seconds(), <-peak, output.String()}
}

// watchMemory returns a process's peak resident megabytes once it has ended. What Wait reports includes the parent's.
func watchMemory(pid int) (megabytes float64) {
	for ; ; time.Sleep(25 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		var kilobytes float64
		if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
			return megabytes
		}
		megabytes = kilobytes / 1024
	}
}
