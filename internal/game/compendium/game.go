package compendium

import (
	"context"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
)

// PathInGame returns where a game keeps the compendium with an id, if that has a name at all.
func PathInGame(id int) string { return fmt.Sprintf("generated/physics/%d.hkc", id) }

// ReportTo has the finder tell a listener of its searches through games. Call it before the finder is used.
func (f *Finder) ReportTo(listener progress.Listener) { f.memory.listener = listener }

// inGame looks in a game's archives: by the path, which takes no time, and then by content.
func (m *memory) inGame(root input.File, q question, rejected *[]string) *Found {
	named := root.Join(PathInGame(q.id))
	if q.id != wrapper.OwnTypes && named.IsFile() {
		if found := m.firstOf([]input.File{named}, q.signature, rejected); found != nil {
			return found
		}
	}
	return m.games.get(treeKey{root: root.Path, signature: q.signature}, func() *Found {
		game, err := m.surveyed(root)
		if err != nil {
			*rejected = append(*rejected, fmt.Sprintf("the game could not be searched: %v", err))
			return nil
		}
		var candidates []input.File
		for _, entry := range game.Holding(archive.Compendium) {
			candidates = append(candidates, root.Join(game.Name(entry)))
		}
		return m.firstOf(candidates, q.signature, new([]string))
	})
}

// surveyed returns the game at a root, once it knows what each of its entries holds.
func (m *memory) surveyed(root input.File) (*archive.FS, error) {
	ctx := context.Background()
	if m.listener != nil {
		ctx = progress.With(ctx, m.listener)
	}
	game := archive.Of(root)
	return game, game.Survey(ctx)
}

// inGameAround serves a file that lies on disk in a game's folder, or in only one of its archives.
func (m *memory) inGameAround(q question, rejected *[]string) *Found {
	if q.folder.DiskPath() == "" {
		return nil
	}
	root, found := archive.Around(q.folder.DiskPath())
	if !found {
		return nil
	}
	return m.inGame(root, q, rejected)
}

// onDisk returns, for a folder of a game, what lies on disk at its path. Any other folder stays as it is.
func onDisk(folder input.File) input.File {
	if archive.Of(folder) == nil {
		return folder
	}
	return absolute(input.OnDisk(folder.Path))
}
