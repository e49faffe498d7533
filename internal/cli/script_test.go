package cli_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/hkxkit/hkxkit/internal/cli"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"hkx": cli.Main,
		// This one runs as if its window would close with it.
		"dropped": func() {
			os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Console{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, OwnWindow: true}))
		},
	})
}

// generated returns the files that scripts find in their folder gen.
func generated(t testing.TB) map[string][]byte {
	files := map[string][]byte{"puppet.hkx": fixture.Puppet(fixture.WatchDogs2), "puppet2014.hkx": fixture.Puppet("hk_2014.1.0-r1")}
	b := fixture.New(fixture.Legion)
	files["needy.hkx"], files["types.hkc"] = b.HkxWithCompendium(b.Holder("nomadStaticPhysResourceData", b.BenchShape()))

	b = fixture.New(fixture.WatchDogs2)
	files["road.phys"] = b.Phys(b.BenchShape())

	b = fixture.New(fixture.WatchDogs)
	stale := b.Mesh(solids.Torus(1, 0.25, 12, 8))
	stale.Get("tree.sections").Index(0).Get("codecParms").SetLane(2, 0.5)
	files["stale.hkx"] = b.Static(stale)
	files["city_phys.cbatch"] = b.Batch(b.HkpZoo())
	files["undecodable.hkx"] = b.Static(b.Object("hkpTriangleShape", nil))
	files["cut.hkx"] = fixture.Car()[:1000]
	files["unlinked.hkx"] = documenttest.CarWithLostFixup(t)
	addAnimations(files)
	return files
}

func addAnimations(files map[string][]byte) {
	files["wave.anim"] = animtest.ClipFile(scene.Spline)
	files["quantized.anim"] = animtest.ClipFile(scene.Quantized)
	files["arm.rig"] = animtest.SkeletonFile(animtest.SkeletonName, len(animtest.BoneNames))
	files["stump.rig"] = animtest.SkeletonFile("stump", 2)
	b := animtest.New()
	damaged, _ := b.AddClip(scene.Wavelet)
	damaged.Get("dataBuffer").Resize(300)
	files["damaged.anim"] = b.Bytes()
}

// runScripts runs transcripts in a folder that has examples/ and gen/. "status N hkx ..." expects an exit status.
func runScripts(t *testing.T, params testscript.Params) {
	examples := filepath.Join(samples.Checkout(t), "examples")
	files := generated(t)
	params.Setup = func(env *testscript.Env) error {
		for _, variable := range standin.CacheVariables {
			env.Setenv(variable, filepath.Join(env.WorkDir, ".cache"))
		}
		if err := os.Mkdir(filepath.Join(env.WorkDir, "gen"), 0o777); err != nil {
			return err
		}
		for name, data := range files {
			if err := os.WriteFile(filepath.Join(env.WorkDir, "gen", name), data, 0o666); err != nil {
				return err
			}
		}
		return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS(examples))
	}
	params.Cmds = map[string]func(*testscript.TestScript, bool, []string){"status": status, "archive": writeArchive}
	testscript.Run(t, params)
}

func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = strings.TrimPrefix(fmt.Sprint(err), "exit status ")
	}
	if _, err := strconv.Atoi(args[0]); err != nil || got != args[0] {
		ts.Fatalf("got the exit status %s, want %s", got, args[0])
	}
}

func TestScripts(t *testing.T) { runScripts(t, testscript.Params{Dir: "testdata/script"}) }
