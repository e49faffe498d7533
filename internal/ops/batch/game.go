package batch

import (
	"context"
	"io/fs"
	"path"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
)

// enterGame prepares a pass over a game by learning what its entries hold. It returns the errors of the archives that were left out.
func (s Set) enterGame(ctx context.Context) (failures []error, err error) {
	game := archive.Of(s.Dir)
	if game == nil {
		return nil, nil
	}
	// A folder of named files needs only its own entries.
	if s.Dir.Name == "." || fat.InUnnamedFolder(s.Dir.Name+"/") {
		err = game.Survey(ctx)
	}
	return slices.Clone(game.Failures), err
}

// sift leaves out the entries of a game that are known to be of no interest, so that they are never unpacked, and says
// which of the others are known to hold Havok objects. Elsewhere it leaves out the bytes of archives, which
// begin as their first entry does.
func sift(dir input.File, listed []fs.DirEntry) (kept []fs.DirEntry, known map[string]bool) {
	game := archive.Of(dir)
	if game == nil {
		isArchive := func(file fs.DirEntry) bool { return archive.IsData(dir, file.Name()) }
		return slices.DeleteFunc(slices.Clone(listed), isArchive), nil
	}
	known = map[string]bool{}
	for _, file := range listed {
		entry, packed := archive.Listed(file)
		if !packed {
			kept = append(kept, file)
			continue
		}
		content := game.Content(entry)
		switch {
		case content.IsCollision():
			known[file.Name()] = true
			kept = append(kept, file)
		case content == archive.Unreadable || hasCollisionName(file.Name()) || path.Ext(file.Name()) == ".ci":
			kept = append(kept, file)
		}
	}
	return kept, known
}
