package judges

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
	"github.com/hkxkit/hkxkit/internal/testkit/solids/blender"
)

func openAnimation(t *testing.T, name string) *hkxkit.File {
	t.Helper()
	return must(hkxkit.Open(animtest.SamplePath(t, name), hkxkit.OpenOptions{}))
}

// oddClips returns a file of the clips that come nearest to breaking a rule of glTF.
func oddClips() []byte {
	b := animtest.New()
	for _, change := range []func(animation object.Value){
		func(object.Value) {},
		func(animation object.Value) { animation.Get("duration").SetFloat(0) },
		func(animation object.Value) { animation.Get("duration").SetFloat(1e-44) },
		func(animation object.Value) {
			animation.Get("numberOfTransformTracks").SetInt(0)
			animation.Get("transforms").Resize(0)
			animation.Get("extractedMotion").Link(nil)
		},
	} {
		animation, _ := b.AddClip(scene.Interleaved)
		change(animation)
	}
	return b.Bytes()
}

func TestEveryExportedClipPassesTheKhronosValidator(t *testing.T) {
	dir := t.TempDir()
	var paths []string
	export := func(f *hkxkit.File, options hkxkit.ExportOptions) {
		path := filepath.Join(dir, fmt.Sprintf("%d-%s.glb", len(paths), filepath.Base(f.Path())))
		must(0, f.Export(path, options))
		paths = append(paths, path)
	}
	odd := must(hkxkit.Parse("odd", oddClips(), hkxkit.OpenOptions{}))
	export(odd, hkxkit.ExportOptions{})
	export(odd, hkxkit.ExportOptions{FPS: 7, RawAxes: true})
	for _, row := range animtest.Table(t, "sources.tsv") {
		if !strings.HasSuffix(row["file"], ".hkx") {
			continue
		}
		f := openAnimation(t, row["file"])
		export(f, hkxkit.ExportOptions{})
		if row["skeleton"] != "-" {
			export(f, hkxkit.ExportOptions{Skeleton: openAnimation(t, row["skeleton"]), FPS: 12})
		}
	}
	validate(t, paths)
}

func TestBlenderPutsEveryBoneWhereTheLibraryHasIt(t *testing.T) {
	type job struct {
		Model  string
		Times  []float64
		player *hkxkit.Player
	}
	dir := t.TempDir()
	var jobs []job
	add := func(path, skeletonPath string) {
		j := job{Model: filepath.Join(dir, fmt.Sprintf("%d-%s.glb", len(jobs), filepath.Base(path)))}
		args := []string{"export", path, "-o", j.Model}
		var options hkxkit.PlayOptions
		if skeletonPath != "" {
			args = append(args, "--skeleton", skeletonPath)
			options.Skeleton = must(hkxkit.Open(skeletonPath, hkxkit.OpenOptions{}))
		}
		hkx(t, args...)
		clip := must(hkxkit.Open(path, hkxkit.OpenOptions{})).Clips()[0]
		j.player = must(clip.Play(options))
		for _, frame := range []int{0, clip.Frames / 3, 2 * clip.Frames / 3, clip.Frames - 1} {
			j.Times = append(j.Times, float64(frame)/clip.FrameRate)
		}
		jobs = append(jobs, j)
	}
	wave := filepath.Join(dir, "wave.hkx")
	must(0, os.WriteFile(wave, animtest.ClipFile(scene.Spline), 0o666))
	must(0, os.WriteFile(filepath.Join(dir, "arm.hkx"), animtest.SkeletonFile(animtest.SkeletonName, len(animtest.BoneNames)), 0o666))
	add(wave, "")
	for _, name := range []string{"fallout4/Death1.hkx", "skyrim-se/1hm_staggerbacksmallest.hkx", "darksouls-2015/a00_3000.hkx", "motion/550-4001.hkx"} {
		add(animtest.SamplePath(t, name), "")
	}
	add(animtest.SamplePath(t, "demonssouls/a00_0602.hkx"), animtest.SamplePath(t, "demonssouls/skeleton.hkx"))
	add(animtest.SamplePath(t, "allosaur/run-additive-2014_1.hkx"), animtest.SamplePath(t, "allosaur/skeleton-550-4001.hkx"))

	list := filepath.Join(dir, "jobs.json")
	result := filepath.Join(dir, "result.json")
	must(0, os.WriteFile(list, must(json.Marshal(jobs)), 0o666))
	blender.Run(t, "--python", "testdata/play.py", "--", list, result)
	var seen [][]map[string][3]float64
	must(0, json.Unmarshal(must(os.ReadFile(result)), &seen))
	for i, j := range jobs {
		for k, seconds := range j.Times {
			t.Run(fmt.Sprintf("%s/%.2f", filepath.Base(j.Model), seconds), func(t *testing.T) {
				checkPose(t, j.player.Skeleton, j.player.Pose(seconds), seen[i][k])
			})
		}
	}
}

// checkPose compares a pose with the heads of Blender's bones. Blender's import shows the file's own coordinates.
func checkPose(t *testing.T, skeleton hkxkit.Skeleton, pose hkxkit.Pose, seen map[string][3]float64) {
	if len(seen) != len(skeleton.Bones) {
		t.Fatalf("Blender has %d bones, want %d", len(seen), len(skeleton.Bones))
	}
	reach, apart := 1.0, 0.0
	for i, bone := range skeleton.Bones {
		for axis, want := range pose.World[i].Origin {
			reach = max(reach, math.Abs(want))
			apart = max(apart, math.Abs(seen[bone.Name][axis]-want))
		}
	}
	t.Logf("%.2g apart, at a reach of %.3g", apart, reach)
	if apart > reach/1000 || math.IsNaN(apart) {
		t.Errorf("a bone lies %g from its place, in a pose that reaches %g", apart, reach)
	}
}
