// Package standin generates installed games and their render models. Nothing in them comes from a real game.
package standin

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/testkit/compress"
)

// Packed is a file as an archive stores it.
type Packed struct {
	Stored []byte
	Size   int
	Scheme fat.Scheme
}

// Stored returns a file that is not compressed.
func Stored(data []byte) Packed { return Packed{Stored: data, Size: len(data)} }

// Compressed returns a file in the scheme that the game uses on PC.
func Compressed(game *fat.Game, data []byte) Packed {
	if game == fat.WatchDogs {
		return Packed{Stored: compress.XMem(data), Size: len(data), Scheme: fat.XMem}
	}
	return Packed{Stored: compress.LZ4LW(data), Size: len(data), Scheme: fat.LZ4LW}
}

// Archive holds files by their paths in the game.
type Archive map[string]Packed

// Game holds archives by their names in the data folder, without an extension.
type Game map[string]Archive

// Pair returns the archive's .fat and .dat.
func (a Archive) Pair(game *fat.Game) (index, data []byte) {
	written := fat.Index{Game: game}
	for _, name := range slices.Sorted(maps.Keys(a)) {
		file := a[name]
		written.Entries = append(written.Entries, fat.Entry{
			Hash: game.Hash(name), Offset: uint64(len(data)), StoredSize: uint32(len(file.Stored)), Size: uint32(file.Size), Scheme: file.Scheme,
		})
		data = append(data, file.Stored...)
		data = append(data, make([]byte, -len(data)&(fat.Alignment-1))...)
	}
	index, err := written.Bytes()
	if err != nil {
		panic(err)
	}
	return index, data
}

// Files returns what lies in the game's folder, by names with slashes.
func (g Game) Files(game *fat.Game) map[string][]byte {
	files := map[string][]byte{}
	for name, archive := range g {
		files["data_win64/"+name+".fat"], files["data_win64/"+name+".dat"] = archive.Pair(game)
	}
	return files
}

// Install writes the game into a new folder, and returns that.
func (g Game) Install(tb testing.TB, game *fat.Game) string {
	tb.Helper()
	folder := tb.TempDir()
	Write(tb, folder, g.Files(game))
	return folder
}

// CacheVariables say where the user's cache lies: on Linux, Windows and macOS.
var CacheVariables = []string{"XDG_CACHE_HOME", "LocalAppData", "HOME"}

// UseOwnCache keeps what a test's games leave behind out of the user's cache folder.
func UseOwnCache(tb testing.TB) {
	folder := tb.TempDir()
	for _, variable := range CacheVariables {
		tb.Setenv(variable, folder)
	}
}

// Write is WriteTo for a test.
func Write(tb testing.TB, folder string, files map[string][]byte) {
	tb.Helper()
	if err := WriteTo(folder, files); err != nil {
		tb.Fatal(err)
	}
}

// WriteTo puts files into a folder, under names with slashes.
func WriteTo(folder string, files map[string][]byte) error {
	for name, data := range files {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
