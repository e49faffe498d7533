package hkxkit_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// unpacked returns a small unpacked game, one of whose files needs its compendium.
func unpacked() fstest.MapFS {
	b := fixture.New(fixture.Legion)
	needy, types := b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))
	return fstest.MapFS{
		"graphics/bench.hkx":         {Data: needy},
		"graphics/more/bench.hkx":    {Data: needy},
		"graphics/car.hkx":           {Data: fixture.Car()},
		"graphics/car.ci":            {Data: []byte("cover")},
		"graphics/cut.hkx":           {Data: fixture.Car()[:1000]},
		"generated/physics/4242.hkc": {Data: types},
	}
}

func errorOf[T any](_ T, err error) error { return err }

func errorOfEdit(_ *hkxkit.File, _ hkxkit.Report, err error) error { return err }

func TestAFileSystemSuppliesTheCompendiumAndTheCover(t *testing.T) {
	bench := must(hkxkit.OpenFS(unpacked(), "graphics/bench.hkx", hkxkit.OpenOptions{}))
	if types := bench.Info().Types; types.Source != "compendium" || bench.Warnings() != nil {
		t.Errorf("its classes are %+v, with the warnings %q", types, bench.Warnings())
	}
	dir := t.TempDir()
	check(must(hkxkit.OpenFS(unpacked(), "graphics/car.hkx", hkxkit.OpenOptions{})).Save(filepath.Join(dir, "new.hkx"), hkxkit.SaveOptions{}))
	if cover := must(os.ReadFile(filepath.Join(dir, "new.ci"))); string(cover) != "cover" {
		t.Errorf("the .ci holds %q", cover)
	}
}

func TestParseAndBytesShareNothingWithTheCaller(t *testing.T) {
	data := fixture.Car()
	car := must(hkxkit.Parse("car", data, hkxkit.OpenOptions{}))
	clear(data)
	clear(car.Bytes())
	if !bytes.Equal(car.Bytes(), fixture.Car()) {
		t.Error("the file changed")
	}
}

func TestExportToWritesWhatExportDoes(t *testing.T) {
	car := must(hkxkit.Parse("car", fixture.Car(), hkxkit.OpenOptions{}))
	path := filepath.Join(t.TempDir(), "car.glb")
	check(car.Export(path, hkxkit.ExportOptions{}))
	var written bytes.Buffer
	check(car.ExportTo(&written, "glb", hkxkit.ExportOptions{}))
	if !bytes.Equal(written.Bytes(), must(os.ReadFile(path))) {
		t.Error("the two differ")
	}
}

func TestErrorsHaveKindsAndNameNoFlag(t *testing.T) {
	none := hkxkit.OpenOptions{}
	car := must(hkxkit.Open("examples/wd1-car.hkx", none))
	taken := filepath.Join(t.TempDir(), "taken.hkx")
	check(os.WriteFile(taken, nil, 0o666))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct{ err, kind error }{
		"text":         {errorOf(hkxkit.Parse("a.txt", []byte("text"), none)), hkxkit.ErrNotHavok},
		"compendium":   {errorOf(hkxkit.OpenFS(unpacked(), "generated/physics/4242.hkc", none)), hkxkit.ErrNotHavok},
		"cut":          {errorOf(hkxkit.OpenFS(unpacked(), "graphics/cut.hkx", none)), hkxkit.ErrDamaged},
		"absent":       {errorOf(hkxkit.Open("absent.hkx", none)), fs.ErrNotExist},
		"types":        {errorOf(hkxkit.NewOpener(hkxkit.OpenOptions{Types: []string{"go.mod"}})), hkxkit.ErrNoCompendium},
		"model":        {errorOf(hkxkit.ParseModel("a.fbx", []byte("Kaydara FBX"))), hkxkit.ErrBadModel},
		"tolerance":    {errorOfEdit(car.Repair(hkxkit.RepairOptions{Tolerance: -1})), hkxkit.ErrBadOption},
		"format":       {car.Export("car.fbx", hkxkit.ExportOptions{}), hkxkit.ErrBadOption},
		"donor":        {errorOfEdit(hkxkit.Build("examples/arch.obj", car, hkxkit.BuildOptions{})), hkxkit.ErrRefused},
		"object names": {errorOfEdit(car.Inject("examples/arch.obj", hkxkit.InjectOptions{})), hkxkit.ErrRefused},
		"body":         {errorOfEdit(car.Set("body:absent.mass=1")), hkxkit.ErrNoMatch},
		"exists":       {car.Save(taken, hkxkit.SaveOptions{}), hkxkit.ErrExists},
		"input":        {car.Save("examples/wd1-car.hkx", hkxkit.SaveOptions{}), hkxkit.ErrIsInput},
		"cancelled":    {errorOfEdit(car.InjectModel(cancelled, car.Model(), hkxkit.InjectOptions{})), context.Canceled},
	} {
		if !errors.Is(c.err, c.kind) || strings.Contains(c.err.Error(), " --") {
			t.Errorf("%s: got %v, want the kind %v", name, c.err, c.kind)
		}
	}
}

func TestNothingThatBuildReadCanBeOverwritten(t *testing.T) {
	dir := t.TempDir()
	check(os.CopyFS(dir, unpacked()))
	donor := must(hkxkit.Open("examples/wd1-bench.hkx", hkxkit.OpenOptions{}))
	built, _, err := hkxkit.Build(filepath.Join(dir, "graphics/bench.hkx"), donor, hkxkit.BuildOptions{})
	check(err)
	fromFS := must(hkxkit.OpenFS(os.DirFS(dir), "graphics/car.hkx", hkxkit.OpenOptions{}))
	for name, f := range map[string]*hkxkit.File{
		"graphics/bench.hkx": built, "generated/physics/4242.hkc": built, "graphics/car.hkx": fromFS, "graphics/car.ci": fromFS,
	} {
		if err := f.Save(filepath.Join(dir, name), hkxkit.SaveOptions{Overwrite: true}); !errors.Is(err, hkxkit.ErrIsInput) {
			t.Errorf("saving over %s: %v", name, err)
		}
	}
}

func TestAFilesOwnModelChangesNothing(t *testing.T) {
	for _, name := range []string{"wd1-car", "wd1-bench", "wd2-bench", "legion-bench"} {
		f := must(hkxkit.Open("examples/"+name+".hkx", hkxkit.OpenOptions{}))
		for _, rawAxes := range []bool{false, true} {
			same, report, err := f.InjectModel(t.Context(), f.Model(), hkxkit.InjectOptions{ModelOptions: hkxkit.ModelOptions{RawAxes: rawAxes}})
			check(err)
			if len(f.Diff(same)) > 0 || report.Unchanged != len(f.Scene().Shapes) {
				t.Errorf("%s: %v", name, report)
			}
		}
	}
}

func TestAProgramsModelIsChecked(t *testing.T) {
	bench := must(hkxkit.Open("examples/wd2-bench.hkx", hkxkit.OpenOptions{}))
	corners := [][3]float64{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	one := [][3]uint32{{0, 1, 2}}
	for want, object := range map[string]hkxkit.Object{
		"names vertex 3 of 3":   {Vertices: corners, Triangles: [][3]uint32{{0, 1, 3}}},
		"give finite numbers":   {Vertices: [][3]float64{{math.NaN()}}},
		"materials for 2":       {Vertices: corners, Triangles: one, MaterialOf: []uint32{0, 0}},
		"names material 1 of 1": {Vertices: corners, Triangles: one, Materials: []string{"a"}, MaterialOf: []uint32{1}},
	} {
		err := errorOfEdit(hkxkit.BuildFrom(t.Context(), bench, hkxkit.BuildOptions{}, &hkxkit.Model{Objects: []hkxkit.Object{object}}))
		if !errors.Is(err, hkxkit.ErrBadModel) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// counting counts how often a compendium is opened.
type counting struct {
	fstest.MapFS
	opened *atomic.Int64
}

func (c counting) Open(name string) (fs.File, error) {
	if strings.HasSuffix(name, ".hkc") {
		c.opened.Add(1)
	}
	return c.MapFS.Open(name)
}

func TestAWalkReadsTheCompendiumOnceAndSurvivesBadFiles(t *testing.T) {
	game := counting{MapFS: unpacked(), opened: new(atomic.Int64)}
	folder := must(hkxkit.OpenFolderFS(game, "graphics", hkxkit.OpenOptions{}))
	must(folder.Open("bench.hkx"))
	openedForOne := game.opened.Load()
	var last hkxkit.Progress
	ctx := hkxkit.WithProgress(t.Context(), func(p hkxkit.Progress) { last = p })
	summary := must(folder.Walk(ctx, func(name string, _ *hkxkit.File) error {
		if name == "car.hkx" {
			panic("a visitor's mistake")
		}
		return nil
	}))
	if summary.Done != 2 || len(summary.Failures) != 2 || !slices.ContainsFunc(summary.Failures, func(err error) bool { return errors.Is(err, hkxkit.ErrDamaged) }) {
		t.Errorf("got %+v", summary)
	}
	if openedForOne == 0 || game.opened.Load() != openedForOne || last != (hkxkit.Progress{Stage: "files", Done: 5, Total: 5}) {
		t.Errorf("the compendium was opened %d times, then %d; the progress ended at %v", openedForOne, game.opened.Load(), last)
	}
}
