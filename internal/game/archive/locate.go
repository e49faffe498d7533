package archive

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/fat"
)

// Locate returns what a path of the computer means, when it may go on into a game or a .fat as if that were a folder.
// A file on disk wins. What it returns need not exist; its errors are about the archives or the lists.
func Locate(path string, options Options) (input.File, error) {
	onDisk := input.OnDisk(path)
	info, err := onDisk.Stat()
	exists := err == nil
	if exists && !info.IsDir() && indexOf(path) == "" {
		return onDisk, nil
	}
	whole := path
	if !exists {
		// The games' paths are spelt with backslashes on every system.
		whole = strings.ReplaceAll(path, `\`, "/")
	}
	root, name := enclosingGame(whole)
	// A folder on disk inside a game is more than that only where a list puts files into it.
	innerFolder := exists && name != "."
	if root == "" || innerFolder && len(options.Names) == 0 && !strings.EqualFold(name, fat.UnnamedFolder) {
		return onDisk, nil
	}
	game, err := reopen(root, options)
	if err != nil {
		return input.File{}, err
	}
	if innerFolder && !game.hasFolder(name) {
		return onDisk, nil
	}
	return input.File{FS: game, Name: name, Path: path}, nil
}

// Around returns the root of the installed game whose folder a path of the computer lies in, if it can be read.
func Around(path string) (input.File, bool) {
	root, _ := enclosingGame(path)
	if isFile(root) {
		root, _ = enclosingGame(filepath.Dir(root))
	}
	if root == "" {
		return input.File{}, false
	}
	game, err := Locate(root, Options{Cache: UserCache()})
	return game, err == nil && Of(game) != nil
}

// indexOf returns the .fat of the pair that a file belongs to, or "".
func indexOf(path string) string {
	index := path
	if hasExtension(path, ".dat") {
		index = partner(path, ".fat")
	}
	if hasExtension(index, ".fat") && isFile(index) {
		return index
	}
	return ""
}

// enclosingGame returns the nearest game or archive at or above a path, and the path's name within it.
func enclosingGame(path string) (root, name string) {
	root = filepath.Clean(path)
	name = "."
	for {
		if index := indexOf(root); index != "" {
			return index, name
		}
		if IsGame(root) {
			return root, name
		}
		// A relative path is kept as the user spelt it, until it has no more steps.
		if step := filepath.Base(root); step == "." || step == ".." {
			root = input.OnDisk(root).DiskPath()
		}
		above := filepath.Dir(root)
		if above == root {
			return "", ""
		}
		name = filepath.ToSlash(filepath.Join(filepath.Base(root), name))
		root = above
	}
}

// recent holds the last games that were opened, so that many paths into one read its indexes and lists once.
var recent struct {
	sync.Mutex
	games map[string]*FS // by fingerprint
}

func reopen(root string, options Options) (*FS, error) {
	const kept = 3
	key, err := fingerprint(root, options)
	if err != nil {
		return nil, err
	}
	recent.Lock()
	defer recent.Unlock()
	if game := recent.games[key]; game != nil {
		return game, nil
	}
	game, err := Open(root, options)
	if err != nil {
		return nil, err
	}
	if recent.games == nil || len(recent.games) >= kept {
		recent.games = map[string]*FS{}
	}
	recent.games[key] = game
	return game, nil
}

// fingerprint changes with anything that Open would read.
func fingerprint(root string, options Options) (string, error) {
	lists, err := listsIn(options.Names)
	if err != nil {
		return "", err
	}
	var key strings.Builder
	fmt.Fprintln(&key, root, input.OnDisk(root).DiskPath(), options.Cache)
	describe := func(path string) {
		fmt.Fprintln(&key, path)
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&key, info.Size(), info.ModTime().UnixNano())
		}
	}
	data, names := indexesOf(root)
	for _, name := range names {
		describe(filepath.Join(data, name))
		describe(partner(filepath.Join(data, name), ".dat"))
	}
	for _, list := range lists {
		describe(list.DiskPath())
	}
	return key.String(), nil
}
