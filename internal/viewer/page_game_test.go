package viewer_test

import (
	"path/filepath"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/cli"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

// ownCache keeps what hkx remembers of a test's games out of the user's cache.
func ownCache(t testing.TB) {
	for _, variable := range []string{"XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
}

func TestPageSearchesAGame(t *testing.T) {
	ownCache(t)
	packed := func(data []byte) standin.Packed { return standin.Compressed(fat.WatchDogs, data) }
	crate := solids.Box(geom.BoxOf(geom.V(-1, -1, -1), geom.V(1, 1, 1.5)))
	model, _ := standin.Model{Levels: [][]standin.Part{{{Name: "crate", Mesh: crate}}}, Floats: true}.Files()
	game := standin.Game{"common": {
		"graphics/car.hkx":         packed(fixture.Car()),
		"graphics/props/bench.hkx": packed(fixture.Bench(fixture.WatchDogs)),
		"graphics/props/crate.hkx": packed(cube(2)),
		"graphics/props/crate.xbg": packed(model),
		"graphics/props/rings.hkx": packed(rings(true)),
		"graphics/notes.txt":       packed([]byte("no collision")),
	}}
	folder := game.Install(t, fat.WatchDogs)
	names := "graphics\\car.hkx\ngraphics\\props\\bench.hkx\ngraphics\\props\\crate.hkx\ngraphics\\props\\crate.xbg\ngraphics\\props\\rings.hkx\n"
	p := openTab(t, runHkx(t, folder, "--names", write(t, t.TempDir(), "wd1.filelist", []byte(names))))
	p.see("#folder-count", "4 files")
	p.see("#counts", "3 bodies")
	p.has("#overlay-own[hidden]", 1)
	p.lists("#files .row:has(.faults)", "graphics/props/rings.hkx")

	for _, c := range []struct{ search, found string }{
		{search: "mass > 100", found: "graphics/car.hkx"},
		{search: "faults>0", found: "graphics/props/rings.hkx"},
		{search: `**\props\b*`, found: "graphics/props/bench.hkx"},
		{search: "props class=hkpBoxShape motion=static", found: "graphics/props/crate.hkx"},
	} {
		p.search(c.search)
		p.lists("#files .row", c.found)
	}
	p.search("weight>1")
	p.see("#folder-note", "there is no such fact")
	p.search("cra?e.*")
	p.press("Enter")
	p.see("#name", "crate.hkx")

	p.click("#overlay-own")
	p.see("#overlay-name", "crate.xbg")
	p.see("#overlay-largest", "50 cm")

	game["patch"] = standin.Archive{"graphics/props/crate.hkx": packed(cube(3))}
	standin.Write(t, folder, game.Files(fat.WatchDogs))
	p.see("#size", "3 × 3 × 3 m")
}

func TestADoubleClickOffersTheInstalledGames(t *testing.T) {
	ownCache(t)
	first := standin.Game{"common": {"a.hkx": standin.Stored(fixture.Car())}}
	second := standin.Game{"common": {"a.hkx": standin.Stored(fixture.Bench(fixture.WatchDogs2))}}
	games := []hkxkit.InstalledGame{
		{Name: "Watch Dogs", Path: first.Install(t, fat.WatchDogs)},
		{Name: "Watch Dogs 2", Path: second.Install(t, fat.WatchDogs2)},
		{Name: "Watch Dogs: Legion", Path: filepath.Join(t.TempDir(), "uninstalled")},
	}
	p := openTab(t, runHkxIn(t, cli.Console{OwnWindow: true, Games: func() []hkxkit.InstalledGame { return games }}))
	p.see("#folder-name", "Installed games")
	p.see("#counts", "3 bodies")
	p.has("#files .row", 2)
	p.search("car")
	p.see("#folder-note", "--names")
	p.search("")
	p.set("#group", "Watch Dogs 2/")
	p.has("#files .row", 1)
	p.click("#files .row")
	p.see("#summary", "Watch Dogs 2")
}
