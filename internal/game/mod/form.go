package mod

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hkxkit/hkxkit/internal/game/fat"
)

// Form is a way in which a mod is handed to a game.
type Form string

// The forms.
const (
	NexusTools     Form = "nexustools"
	DisruptManager Form = "disruptmanager"
	Archive        Form = "archive"
)

// Instructions say how to install a mod and how to remove it, and what to beware of.
type Instructions struct{ Install, Remove, Caution string }

// Instructions returns them for the mod in a form, when it is the file at a path.
func (m Mod) Instructions(form Form, path string) Instructions {
	name := filepath.Base(path)
	pair := fmt.Sprintf("%s and %s.dat", name, strings.TrimSuffix(name, filepath.Ext(name)))
	switch {
	case form == NexusTools:
		folder := `data_win64\mods\` + m.ID()
		return Instructions{
			Install: fmt.Sprintf("with NexusTools installed, unzip %s into the game's %s, and switch the mod on in NexusTools", name, folder),
			Remove:  "delete " + folder,
		}
	case form == DisruptManager:
		return Instructions{
			Install: fmt.Sprintf("put %s, still zipped, into DisruptManager's folder for %s, then switch the mod on there and apply", name, m.Game.Name),
			Remove:  "switch the mod off in DisruptManager, and apply again",
			Caution: managerCautions[m.Game],
		}
	case m.Game == fat.WatchDogs2:
		return Instructions{
			Install: fmt.Sprintf("copy %s into the game's data_win64 as patch3.fat and patch3.dat, or with the next number that is free", pair),
			Remove:  "delete those two files, and renumber any later patches so that no gap is left",
			Caution: "DisruptManager rebuilds patch3 from nothing; if you use it, pack a .zip instead",
		}
	case m.Game == fat.WatchDogs:
		return Instructions{
			Install: fmt.Sprintf(`with NexusTools installed, copy %s into a mod's folder in data_win64\mods, and list the name under "packs" in its modconfig.json`, pair),
			Remove:  "delete those two files, and take the name out of the list",
			Caution: "never copy them over patch or patch1, which hold the game's own updates; a .zip is easier to install",
		}
	}
	return Instructions{
		Install: fmt.Sprintf("copy %s into the game's data_win64 as patch1.fat and patch1.dat, or with the next number that is free", pair),
		Remove:  "delete those two files",
		Caution: "it is not known whether Legion loads a numbered patch, so a .zip is the surer way; never copy them over patch, which holds the game's own updates",
	}
}

var managerCautions = map[*fat.Game]string{
	fat.WatchDogs:  "DisruptManager changes the game's patch1, so keep the backup that it makes",
	fat.WatchDogs2: "DisruptManager rebuilds patch3 from nothing, which destroys a mod of that name, and it fails until some patch3 exists",
	fat.Legion:     "DisruptManager changes the game's patch, so keep the backup that it makes",
}
