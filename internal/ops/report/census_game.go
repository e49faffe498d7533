package report

import (
	"errors"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/archive"
)

// AddGame counts how the entries below a folder of a game are stored, and which failures were to unpack one.
// For any other folder it does nothing.
func (taker *CensusTaker) AddGame(folder input.File, failures []error) {
	game := archive.Of(folder)
	if game == nil {
		return
	}
	c := &taker.census
	c.Game = game.Game.Name
	c.Archives = game.Archives()
	c.Schemes = Tally{}
	c.UnpackFailures = Tally{}
	for entry := range game.Entries() {
		name := game.Name(entry)
		if folder.Name == "." || strings.HasPrefix(strings.ToLower(name), strings.ToLower(folder.Name)+"/") {
			c.Schemes.add(entry.Scheme().String(), name)
		}
	}
	for _, failure := range failures {
		if unpacking, found := errors.AsType[archive.UnpackError](failure); found {
			c.UnpackFailures.add(unpacking.Entry.Scheme().String(), game.Name(unpacking.Entry))
		}
	}
}
