// Package installed finds the games on this computer, through Ubisoft's and Steam's records.
package installed

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
)

// Game is an installed game.
type Game struct{ Name, Path string }

// Registry returns the texts that a value has under a key of Windows' registry, for the machine and for the user,
// in the 32-bit view and in the 64-bit one.
type Registry func(key, value string) []string

// store is how the launchers know a game.
type store struct {
	game    *fat.Game
	steam   int
	ubisoft []int
}

var stores = []store{
	{game: fat.WatchDogs, steam: 243470, ubisoft: []int{274, 541}},
	{game: fat.WatchDogs2, steam: 447040, ubisoft: []int{2688, 3619, 2668}},
	{game: fat.Legion, steam: 2239550, ubisoft: []int{3353}},
}

// Find returns the games that the launchers list and whose archives are there, each once, the oldest first.
func Find(registry Registry) []Game {
	libraries := steamLibraries(registry)
	var games []Game
	for _, known := range stores {
		var folders []string
		for _, id := range known.ubisoft {
			folders = append(folders, registry(fmt.Sprintf(`SOFTWARE\Ubisoft\Launcher\Installs\%d`, id), "InstallDir")...)
		}
		for _, library := range libraries {
			manifest := filepath.Join(library, "steamapps", fmt.Sprintf("appmanifest_%d.acf", known.steam))
			for _, name := range steamValues(manifest, installFolder) {
				folders = append(folders, filepath.Join(library, "steamapps", "common", name))
			}
		}
		for _, folder := range folders {
			listed := slices.ContainsFunc(games, func(g Game) bool { return sameFolder(g.Path, folder) })
			if filepath.IsAbs(folder) && !listed && archive.IsGame(folder) {
				games = append(games, Game{Name: known.game.Name, Path: filepath.Clean(folder)})
			}
		}
	}
	return games
}

func sameFolder(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// Steam's files have a quoted key and a quoted value a line. Its older list of libraries has numbers for keys.
var (
	libraryPath   = regexp.MustCompile(`(?im)^\s*"(?:path|\d+)"[ \t]+"(.+)"`)
	installFolder = regexp.MustCompile(`(?im)^\s*"installdir"[ \t]+"(.+)"`)
)

func steamLibraries(registry Registry) []string {
	const key = `SOFTWARE\Valve\Steam`
	var libraries []string
	for _, steam := range slices.Concat(registry(key, "SteamPath"), registry(key, "InstallPath")) {
		libraries = append(libraries, steam)
		for _, folder := range []string{"steamapps", "config"} {
			libraries = append(libraries, steamValues(filepath.Join(steam, folder, "libraryfolders.vdf"), libraryPath)...)
		}
	}
	// The numbered keys also give the sizes of games.
	return slices.DeleteFunc(libraries, func(path string) bool { return !filepath.IsAbs(path) })
}

func steamValues(path string, line *regexp.Regexp) []string {
	text, _ := os.ReadFile(path) // a file that is missing lists nothing
	var values []string
	for _, match := range line.FindAllSubmatch(text, -1) {
		values = append(values, strings.ReplaceAll(string(match[1]), `\\`, `\`))
	}
	return values
}
