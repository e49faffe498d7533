//go:build linux

package cli_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/testkit/compress"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/program"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

const (
	gameEntries   = 100_000
	gameCollision = 23_000
)

// BenchmarkGame times the command on a generated game, and reports medians. Give it -benchtime 5x for five runs of each.
func BenchmarkGame(b *testing.B) {
	hkx := program.Build(b)
	for _, game := range []*fat.Game{fat.WatchDogs, fat.WatchDogs2} {
		folder, list := largeGame(b, game)
		oneFile := []string{"info", filepath.Join(folder, largeGamePath(0, ".hkx"))}
		for _, run := range []struct {
			name   string
			cached bool
			args   []string
			lines  int // that it must print, if not 0
		}{
			{name: "one file at first", args: oneFile},
			{name: "one file later", cached: true, args: oneFile},
			{name: "first listing", args: []string{"find", folder}, lines: gameCollision},
			{name: "later listing", cached: true, args: []string{"find", folder}, lines: gameCollision},
			{name: "later listing with names", cached: true, args: []string{"find", folder, "--names", list}, lines: gameCollision},
		} {
			b.Run(game.ID+"/"+run.name, func(b *testing.B) {
				b.Setenv("XDG_CACHE_HOME", b.TempDir())
				timeAlone(b, hkx, run.args...)
				var runs []program.Cost
				for b.Loop() {
					if !run.cached {
						b.Setenv("XDG_CACHE_HOME", b.TempDir())
					}
					timed := timeAlone(b, hkx, run.args...)
					if lines := strings.Count(timed.Output, "\n"); run.lines != 0 && lines != run.lines {
						b.Fatalf("got %d lines", lines)
					}
					runs = append(runs, timed)
				}
				program.Report(b, runs)
			})
		}
	}
}

func largeGamePath(i int, extension string) string {
	return fmt.Sprintf("graphics/_geometries/group_%03d/set_%04d/street_furniture_%06d%s", i/1000, i/20, i, extension)
}

// largeGame returns a game whose entries are all compressed, and a list of their paths. Watch Dogs 2's compendium has no name.
func largeGame(b *testing.B, game *fat.Game) (folder, list string) {
	collision := fixture.Bench(fixture.WatchDogs)
	archives := standin.Game{"common": {}, "patch": {}, "worlds/city/city_cache": {}}
	if game == fat.WatchDogs2 {
		builder := fixture.New(fixture.WatchDogs2)
		var compendium []byte
		collision, compendium = builder.HkxWithCompendium(builder.Holder("nomadStaticPhysResourceData", builder.BenchShape()))
		archives["common"]["nameless"] = standin.Compressed(game, compendium)
	}
	packedCollision := standin.Compressed(game, collision)
	packedOther := standin.Compressed(game, compress.Varied(1, 6000))
	var names strings.Builder
	taken := map[fat.Hash]bool{}
	for i := 0; len(taken) < gameEntries; i++ {
		name := largeGamePath(i, ".xbt")
		packed := packedOther
		if len(taken) < gameCollision {
			name = largeGamePath(i, ".hkx")
			packed = packedCollision
		}
		if taken[game.Hash(name)] {
			continue
		}
		taken[game.Hash(name)] = true
		holder := "worlds/city/city_cache"
		if i%10 < 2 {
			holder = []string{"common", "patch"}[i%10]
		}
		archives[holder][name] = packed
		names.WriteString(strings.ReplaceAll(name, "/", `\`) + "\r\n")
	}
	lists := b.TempDir()
	standin.Write(b, lists, map[string][]byte{"all.filelist": []byte(names.String())})
	return archives.Install(b, game), lists
}
