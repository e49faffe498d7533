// Package mod packs files into the forms in which the games take mods. The same files give the same bytes.
package mod

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/xbg"
)

// File is one file of a mod.
type File struct {
	Name string // its path in the game, with slashes
	Data []byte
}

// Mod is a set of files for one game.
type Mod struct {
	Game         *fat.Game
	Name, Author string
	Files        []File
}

// hashed is a file with its place in the game's index.
type hashed struct {
	file File
	hash fat.Hash
}

// hashedFiles returns the files in the order of their hashes, which must differ.
func (m Mod) hashedFiles() ([]hashed, error) {
	names := map[fat.Hash]string{}
	var files []hashed
	for _, file := range m.Files {
		hash, err := m.hashOf(file.Name)
		if err != nil {
			return nil, err
		}
		if other, taken := names[hash]; taken {
			return nil, fault.Errorf(fault.ErrRefused, "%s and %s have one hash, %s, so the game would take them for one file; remove or rename one",
				other, file.Name, m.Game.Format(hash))
		}
		names[hash] = file.Name
		files = append(files, hashed{file: file, hash: hash})
	}
	slices.SortFunc(files, func(a, b hashed) int { return cmp.Compare(a.hash, b.hash) })
	return files, nil
}

// companionOf gives, for the ending of a file that goes by another's hash in __UNKNOWN, that other's ending.
var companionOf = map[string]string{".ci": ".hkx", xbg.LevelsEnding: ".xbg"}

func (m Mod) hashOf(name string) (fat.Hash, error) {
	if !fat.InUnnamedFolder(name) {
		return m.Game.Hash(name), nil
	}
	unnamed, isHash := fat.ParseUnnamed(name)
	if !isHash || unnamed.Digits != m.Game.Digits() {
		return 0, fault.Errorf(fault.ErrRefused, "%s: a file of %s in %s is named by a hash of %d digits; give it back the name that it had in the game",
			name, m.Game.Name, fat.UnnamedFolder, m.Game.Digits())
	}
	ownerEnding, isCompanion := companionOf[unnamed.Ending]
	if !isCompanion {
		return unnamed.Hash, nil
	}
	owner := name[:len(name)-len(unnamed.Ending)] + ownerEnding
	if !slices.ContainsFunc(m.Files, func(f File) bool { return strings.EqualFold(f.Name, owner) }) {
		return 0, fault.Errorf(fault.ErrRefused, "%s: it goes by the hash of %s, which is missing; put that beside it, or, if the hash is its own, end its name with .bin",
			name, path.Base(owner))
	}
	return m.Game.Sibling(unnamed.Hash, ownerEnding, unnamed.Ending), nil
}

// Archive returns the mod as a .fat and its .dat.
func (m Mod) Archive() (index, data []byte, err error) {
	files, err := m.hashedFiles()
	if err != nil {
		return nil, nil, err
	}
	written := fat.Index{Game: m.Game}
	for _, f := range files {
		size := uint32(len(f.file.Data))
		written.Entries = append(written.Entries, fat.Entry{Hash: f.hash, Offset: uint64(len(data)), StoredSize: size, Size: size})
		data = append(data, f.file.Data...)
		padding := (fat.Alignment - len(data)%fat.Alignment) % fat.Alignment
		data = append(data, make([]byte, padding)...)
	}
	index, err = written.Bytes()
	return index, data, fault.Mark(fault.ErrTooLarge, err)
}
