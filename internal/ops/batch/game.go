package batch

import (
	"context"
	"io/fs"
	"path"
	"slices"

	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/fat"
)

// enterGame prepares a pass over a game: it notes the archives that were left out, and learns what the entries hold.
func (p *pass) enterGame(ctx context.Context) error {
	game := archive.Of(p.set.Dir)
	if game == nil {
		return nil
	}
	p.outcome.Failures = slices.Clone(game.Failures)
	// A folder of named files needs only its own entries.
	if name := p.set.Dir.Name; name != "." && !fat.InUnnamedFolder(name+"/") {
		return nil
	}
	return game.Survey(ctx)
}

// sift counts off the entries that are known to be of no interest, so that they are never unpacked.
func (p *pass) sift(game *archive.FS, listed []fs.DirEntry) (kept []fs.DirEntry, known map[string]bool) {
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
	p.note(func(o *Outcome) { o.PassedOver += len(listed) - len(kept) })
	return kept, known
}
