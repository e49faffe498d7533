package archive

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/fat"
)

// listsIn returns the lists that the paths name: files, and the .filelist files in folders at any depth.
func listsIn(paths []string) ([]input.File, error) {
	var lists []input.File
	for _, given := range paths {
		file := input.OnDisk(given)
		if !file.IsFolder() {
			lists = append(lists, file)
			continue
		}
		before := len(lists)
		err := fs.WalkDir(file.FS, file.Name, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && hasExtension(name, ".filelist") {
				lists = append(lists, file.Join(strings.TrimPrefix(name, file.Name+"/")))
			}
			return err
		})
		if err != nil {
			return nil, file.Unreadable(err)
		}
		if len(lists) == before {
			return nil, fault.Errorf(fault.ErrBadOption, "%s: it holds no .filelist file; give the option Names a list of the game's paths, or a folder of them", given)
		}
	}
	return lists, nil
}

// naming gathers the names of a game's entries.
type naming struct {
	game     *FS
	unusable []string
	twins    []string
}

func (f *FS) readNames(paths []string) error {
	f.names = map[fat.Hash]string{}
	f.folders = map[string][]fs.DirEntry{".": {node{name: fat.UnnamedFolder}}}
	lists, err := listsIn(paths)
	if err != nil {
		return err
	}
	n := naming{game: f}
	for _, list := range lists {
		data, err := list.Read(limit.FileBytes)
		if err != nil {
			return err
		}
		text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
		if err != nil {
			return list.Unreadable(err)
		}
		f.inputs = append(f.inputs, list.DiskPath())
		for line := range strings.Lines(strings.ReplaceAll(string(text), "\r", "\n")) {
			n.add(strings.TrimSpace(line))
		}
	}
	if len(lists) > 0 && len(f.names) == 0 {
		f.Warnings = append(f.Warnings, fmt.Sprintf("no line of %s is the path of a file in these archives of %s; a list has one path a line, such as graphics\\car.hkx",
			words.List(paths), f.Game.Name))
	}
	if len(n.unusable) > 0 {
		f.Warnings = append(f.Warnings, fmt.Sprintf("no file inside a folder can have these listed names, so their files are in %s: %s", fat.UnnamedFolder, words.List(n.unusable)))
	}
	if len(n.twins) > 0 {
		f.Warnings = append(f.Warnings, "these listed names have the hash of an earlier one, and so are not listed: "+words.List(n.twins))
	}
	return nil
}

func (n *naming) add(line string) {
	if line == "" || strings.HasPrefix(line, ";") {
		return
	}
	line = strings.TrimLeft(line, `\/`)
	hash := n.game.Game.Hash(line)
	entry, found := n.game.merged()[hash]
	if !found {
		return
	}
	name := LowerASCII(strings.ReplaceAll(line, `\`, "/"))
	earlier, named := n.game.names[hash]
	switch {
	case earlier == name:
	case named:
		n.twins = append(n.twins, words.Printable(line))
	case n.list(name, entry):
		n.game.names[hash] = name
	default:
		n.unusable = append(n.unusable, words.Printable(line))
	}
}

// list puts an entry, or without one a new folder, into its folder. It reports whether there can be such a name.
func (n *naming) list(name string, entry Entry) bool {
	folder, step := path.Split(name)
	_, taken := n.game.folders[name]
	if taken || !fat.IsPortable(step) || strings.EqualFold(name, fat.UnnamedFolder) {
		return false
	}
	if folder == "" {
		folder = "."
	} else {
		folder = strings.TrimSuffix(folder, "/")
		if !n.makeFolder(folder) {
			return false
		}
	}
	n.game.folders[folder] = append(n.game.folders[folder], node{name: step, entry: entry})
	return true
}

func (n *naming) makeFolder(name string) bool {
	if _, made := n.game.folders[name]; made {
		return name != "."
	}
	_, isFile := n.game.names[n.game.Game.Hash(name)]
	if isFile || !n.list(name, Entry{}) {
		return false
	}
	n.game.folders[name] = nil
	return true
}

// LowerASCII changes only the letters that the hash does.
func LowerASCII(name string) string {
	lower := []byte(name)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] = b + 'a' - 'A'
		}
	}
	return string(lower)
}
