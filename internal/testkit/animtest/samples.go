// Package animtest generates animation files in every codec, and gives tests the real ones with their expected values.
package animtest

import (
	"math"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

const sampleFolder = "../data/animations/"

// SamplePath returns the path of a real file, such as fallout4/Death1.hkx.
func SamplePath(tb testing.TB, name string) string {
	tb.Helper()
	return samples.Path(tb, sampleFolder+name)
}

// Sample returns the bytes of a real file.
func Sample(tb testing.TB, name string) []byte {
	tb.Helper()
	return samples.Read(tb, sampleFolder+name)
}

// Table returns the rows of one of the tables beside the real files, each by its columns' names.
func Table(tb testing.TB, name string) []map[string]string {
	tb.Helper()
	lines := strings.Split(strings.TrimSpace(string(Sample(tb, name))), "\n")
	columns := strings.Split(lines[0], "\t")
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[columns[i]] = cell
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		tb.Fatalf("%s has no rows", name)
	}
	return rows
}

// SampleNames returns the name of every real Havok file.
func SampleNames(tb testing.TB) []string {
	tb.Helper()
	var names []string
	for _, row := range Table(tb, "sources.tsv") {
		if strings.HasSuffix(row["file"], ".hkx") {
			names = append(names, row["file"])
		}
	}
	return names
}

// Keys returns a clip's tracks at a frame.
func Keys(tb testing.TB, clip *scene.Clip, frame float64) ([]scene.Transform, []float32) {
	tb.Helper()
	sampler, err := clip.Decode()
	if err != nil {
		tb.Fatal(err)
	}
	transforms := make([]scene.Transform, clip.Tracks)
	floats := make([]float32, clip.FloatTracks)
	sampler.Sample(frame, transforms, floats)
	return transforms, floats
}

// Apart returns the largest difference between two lists of numbers. It is infinite where one is not a number.
func Apart(a, b []float32) float64 {
	largest := 0.0
	for i := range max(len(a), len(b)) {
		largest = max(largest, math.Abs(float64(a[i]-b[i])))
	}
	if math.IsNaN(largest) {
		return math.Inf(1)
	}
	return largest
}

// Degrees returns the angle between two rotations, whatever their signs.
func Degrees(a, b [4]float32) float64 {
	a = scene.Normalized(a)
	b = scene.Normalized(b)
	sign := math.Copysign(1, float64(scene.Dot(a, b)))
	chord := 0.0
	for i := range a {
		chord = math.Hypot(chord, float64(a[i])-sign*float64(b[i]))
	}
	if math.IsNaN(chord) {
		return math.Inf(1)
	}
	return 4 * math.Asin(chord/2) * 180 / math.Pi
}

// Loss is how far a decoded clip may lie from the wave.
type Loss struct{ Distance, Degrees float64 }

// CheckWave compares a decoded clip with the wave, at its frames and between them.
func CheckWave(tb testing.TB, sampler scene.Sampler, floatTracks int, loss Loss) {
	tb.Helper()
	transforms := make([]scene.Transform, Tracks)
	floats := make([]float32, floatTracks)
	for frame := 0.0; frame <= Frames-1; frame += 0.25 {
		sampler.Sample(frame, transforms, floats)
		for track, got := range transforms {
			want := Key(track, frame)
			distance := max(Apart(got.Translation[:], want.Translation[:]), Apart(got.Scale[:], want.Scale[:]))
			if distance > loss.Distance || Degrees(got.Rotation, want.Rotation) > loss.Degrees {
				tb.Fatalf("track %d at frame %g is %v, want %v within %+v", track, frame, got, want, loss)
			}
		}
		for track, got := range floats {
			if want := Float(track, frame); Apart([]float32{got}, []float32{want}) > loss.Distance {
				tb.Fatalf("float track %d at frame %g is %g, want %g", track, frame, got, want)
			}
		}
	}
}
