package fat

import (
	"fmt"
	"strings"

	"github.com/hkxkit/hkxkit/internal/game/wrapper"
)

// Game is one of the three games, each of which has its own index and its own hash of names.
type Game struct {
	ID   string // as a user types it
	Name string // as reports give it

	magic   string
	version uint32
	flags   [4]byte // platform, compression set, hash version, zero
}

// The games.
var (
	WatchDogs  = &Game{ID: "wd1", Name: wrapper.WatchDogs, magic: "3TAF", version: 8, flags: [4]byte{4, 5, 0x32}}
	WatchDogs2 = &Game{ID: "wd2", Name: wrapper.WatchDogs2, magic: "5TAF", version: 11, flags: [4]byte{1, 6, 0x46}}
	Legion     = &Game{ID: "legion", Name: wrapper.Legion, magic: "5TAF", version: 13, flags: [4]byte{1, 8, 0x46}}

	Games = []*Game{WatchDogs, WatchDogs2, Legion}
)

// IDs returns the games' ids.
func IDs() []string { return []string{WatchDogs.ID, WatchDogs2.ID, Legion.ID} }

// GameCalled returns the game with an id or a name, in any letter case, or nil.
func GameCalled(name string) *Game {
	for _, game := range Games {
		if strings.EqualFold(name, game.ID) || strings.EqualFold(name, game.Name) {
			return game
		}
	}
	return nil
}

// Scheme is the way in which an entry is compressed.
type Scheme uint8

// The schemes. Only the first three are known to occur on PC.
const (
	Stored Scheme = iota
	XMem
	LZ4LW
	LZO
	Deflate
	LZMA
	Oodle
	firstUnknown // those from here on are known only by their number
)

var schemeNames = [firstUnknown]string{Stored: "stored", XMem: "XMem", LZ4LW: "LZ4LW", LZO: "LZO", Deflate: "deflate", LZMA: "LZMA", Oodle: "Oodle"}

func (s Scheme) String() string {
	if s >= firstUnknown {
		return fmt.Sprintf("scheme %d", s-firstUnknown)
	}
	return schemeNames[s]
}

// compressionSets says what an entry's number for its scheme means.
var compressionSets = map[byte][]Scheme{
	5: {Stored, LZO, Deflate, XMem},
	6: {Stored, LZMA, LZ4LW},
	8: {Stored, Oodle, LZMA, LZ4LW},
}

func schemeOf(set []Scheme, number uint32) Scheme {
	switch {
	case number == 0:
		return Stored
	case number < uint32(len(set)):
		return set[number]
	}
	return Scheme(min(uint64(firstUnknown)+uint64(number), 255))
}
