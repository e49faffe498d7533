// Package program gives benchmarks the built command, and measures what a run of any program costs.
package program

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// Build compiles hkx, and returns its path.
func Build(tb testing.TB) string {
	hkx := filepath.Join(tb.TempDir(), "hkx.exe") // Windows needs the extension, and no other system minds it
	source := filepath.Join(samples.Checkout(tb), "cmd", "hkx")
	printed, err := exec.CommandContext(tb.Context(), "go", "build", "-o", hkx, source).CombinedOutput()
	if err != nil {
		tb.Fatalf("%v: %s", err, printed)
	}
	return hkx
}

// Cost is what one run took, and what it printed.
type Cost struct {
	Seconds, CPU float64
	PeakMB       float64 // 0 on any system but Linux
	Output       string
}

// Time runs a program. One that fails after printing a report has not failed the benchmark, which checks that report.
func Time(tb testing.TB, name string, args ...string) Cost {
	var output strings.Builder
	command := exec.CommandContext(tb.Context(), name, args...)
	command.Stdout = &output
	start := time.Now()
	if err := command.Start(); err != nil {
		tb.Fatal(err)
	}
	peak := make(chan float64, 1)
	go func() { peak <- watchMemory(command.Process.Pid) }()
	if err := command.Wait(); err != nil && output.Len() == 0 {
		tb.Fatalf("%s: %v", command, err)
	}
	seconds := time.Since(start).Seconds()
	state := command.ProcessState
	return Cost{Seconds: seconds, CPU: (state.UserTime() + state.SystemTime()).Seconds(), PeakMB: <-peak, Output: output.String()}
}

// watchMemory returns a process's peak resident megabytes once it has ended. What Wait reports includes the parent's.
func watchMemory(pid int) (megabytes float64) {
	for ; ; time.Sleep(25 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		var kibibytes float64
		if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
			return megabytes
		}
		megabytes = kibibytes * 1024 / 1e6
	}
}

// Report gives a benchmark the median times of some runs and their highest peak, in place of its own time.
func Report(b *testing.B, runs []Cost) {
	var seconds, cpu, peaks []float64
	for _, run := range runs {
		seconds = append(seconds, run.Seconds)
		cpu = append(cpu, run.CPU)
		peaks = append(peaks, run.PeakMB)
	}
	b.ReportMetric(Median(seconds), "s")
	b.ReportMetric(Median(cpu), "cpu-s")
	b.ReportMetric(slices.Max(peaks), "peak-MB")
	b.ReportMetric(0, "ns/op")
}

// Median returns the middle one of some values, or the higher of the two.
func Median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
