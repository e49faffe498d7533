package hkxkit

import (
	"github.com/hkxkit/hkxkit/internal/game/archive"
	"github.com/hkxkit/hkxkit/internal/game/installed"
)

// InstalledGame is a game on this computer.
type InstalledGame struct {
	Name string `json:"name"` // such as "Watch Dogs 2"
	Path string `json:"path"` // for [OpenFolder]
}

// InstalledGames returns the games that Windows' registry and Steam's library folders list, the oldest first.
// On other systems it finds none.
func InstalledGames() []InstalledGame {
	var games []InstalledGame
	for _, game := range installed.Find(installed.SystemRegistry) {
		games = append(games, InstalledGame{Name: game.Name, Path: game.Path})
	}
	return games
}

// Game returns the name of the game in whose archives the folder lies, or "" for a plain folder.
func (d *Folder) Game() string {
	game := archive.Of(d.set.Dir)
	if game == nil {
		return ""
	}
	return game.Game.Name
}
