package archive

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/fat"
)

// DataFolder holds a game's archives.
const DataFolder = "data_win64"

// IsGame reports whether a path of the computer is an installed game's folder, or its data folder.
func IsGame(folder string) bool {
	data := dataFolderOf(folder)
	return data != "" && len(indexesIn(data)) > 0
}

// indexesOf returns the .fat files of a game or of one archive: their folder, and their names in it.
func indexesOf(root string) (data string, names []string) {
	if isFile(root) {
		return filepath.Dir(root), []string{filepath.Base(root)}
	}
	data = dataFolderOf(root)
	if data == "" {
		return "", nil
	}
	return data, indexesIn(data)
}

// dataFolderOf returns where the archives would be if a folder is a game's, or "".
func dataFolderOf(folder string) string {
	inner := filepath.Join(folder, DataFolder)
	if input.OnDisk(inner).IsFolder() {
		return inner
	}
	absolute := input.OnDisk(folder).DiskPath()
	if strings.EqualFold(filepath.Base(absolute), DataFolder) || isFile(filepath.Join(folder, "common.fat")) {
		return folder
	}
	return ""
}

// indexesIn returns the names of the .fat files in a data folder, the one that wins first.
func indexesIn(data string) []string {
	const deepest = 4 // as in dlc/NAME/worlds/NAME
	var names []string
	var visit func(folder string, depth int)
	visit = func(folder string, depth int) {
		entries, _ := os.ReadDir(filepath.Join(data, folder)) // a walk of the game reports a folder that can't be read
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			mayBeFolder := entry.Type()&(fs.ModeDir|fs.ModeSymlink|fs.ModeIrregular) != 0
			switch {
			case hasExtension(name, ".fat") && !entry.IsDir():
				names = append(names, name)
			case mayBeFolder && depth < deepest && !holdsLooseFiles(entry.Name()):
				visit(name, depth+1)
			}
		}
	}
	visit("", 0)
	slices.SortStableFunc(names, func(a, b string) int { return rankOf(a).compare(rankOf(b)) })
	return names
}

// holdsLooseFiles knows the folders that unpackers and mod loaders fill, which are large and have no archives.
func holdsLooseFiles(folder string) bool {
	folder = strings.ToLower(folder)
	return strings.HasSuffix(folder, "_unpack") || slices.Contains([]string{strings.ToLower(fat.UnnamedFolder), "workspace", "redirectordata"}, folder)
}

// The tiers of archives, the winner first.
const (
	modTier = iota // what NexusTools mounts
	patchTier
	worldPatchTier
	commonTier
	worldTier
	otherTier
)

type rank struct{ tier, number int }

func (r rank) compare(other rank) int {
	return cmp.Or(cmp.Compare(r.tier, other.tier), cmp.Compare(other.number, r.number))
}

// A patch may have a part for each language, such as patch1_english.
var patchName = regexp.MustCompile(`^patch(\d{0,6})(?:_(?:english|french|german|italian|spanish|brazilian|russian|japanese|mexican))?\.fat$`)

func rankOf(name string) rank {
	name = strings.ToLower(name)
	if match := patchName.FindStringSubmatch(name); match != nil {
		number, _ := strconv.Atoi(match[1]) // the first patch has none
		return rank{tier: patchTier, number: number}
	}
	inWorld := strings.HasPrefix(name, "worlds/")
	switch {
	case strings.HasPrefix(name, "mods/"):
		return rank{tier: modTier}
	case inWorld && strings.HasSuffix(name, "_patch.fat"):
		return rank{tier: worldPatchTier}
	case name == "common.fat":
		return rank{tier: commonTier}
	case inWorld:
		return rank{tier: worldTier}
	}
	return rank{tier: otherTier}
}
