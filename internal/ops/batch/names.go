package batch

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
)

func stem(name string) string {
	if trimmed := strings.TrimSuffix(name, path.Ext(name)); trimmed != "" {
		return trimmed
	}
	return name
}

// stems names the outputs of a folder's files. An .hkx has first claim to its name without the extension, so car.hkx gives
// car.glb and car.phys beside it gives car.phys.glb. Only names count, so a file's outputs don't depend on another's content.
func stems(files, folders []string) []string {
	chosen := make([]string, len(files))
	taken := make(map[string]bool, len(files))
	for _, name := range folders {
		if stem(name) != name {
			taken[strings.ToLower(stem(name))] = true
		}
	}
	claim := func(i int, name string) {
		key := strings.ToLower(name)
		if chosen[i] == "" && !taken[key] {
			chosen[i] = name
			taken[key] = true
		}
	}
	for _, claims := range []func(string) bool{
		func(name string) bool { return strings.EqualFold(path.Ext(name), ".hkx") },
		hasCollisionName,
		func(name string) bool { return strings.EqualFold(path.Ext(name), ".cbatch") },
		func(string) bool { return true },
	} {
		for i, name := range files {
			if chosen[i] == "" && claims(name) {
				claim(i, stem(name))
			}
		}
	}
	for i, name := range files {
		claim(i, name)
		for n := 2; chosen[i] == ""; n++ {
			claim(i, name+"-"+strconv.Itoa(n))
		}
	}
	return chosen
}

// Of returns the set of the given files. Those on disk are named from the deepest folder that holds them all, and
// those in a game from its root. A file that is given twice counts once.
func Of(files []input.File) (Set, error) {
	shared := sharedFolder(files)
	set := Set{Named: []File{}}
	byName := map[string]input.File{}
	var names []string
	for _, file := range files {
		name := file.Name
		if file.DiskPath() != "" {
			name = strings.TrimPrefix(name, shared)
		}
		other, taken := byName[strings.ToLower(name)]
		switch {
		case !taken:
			byName[strings.ToLower(name)] = file
			names = append(names, name)
			set.Named = append(set.Named, File{Source: file, Name: name})
		case other.Path != file.Path && (file.DiskPath() == "" || other.DiskPath() != file.DiskPath()):
			return Set{}, fault.Errorf(fault.ErrRefused, "%s and %s would have the same output; work on them one after the other", other.Path, file.Path)
		}
	}
	for i, stem := range stems(names, nil) {
		set.Named[i].Stem = stem
	}
	return set, nil
}

// sharedFolder returns the start, up to a slash, that the names of all the files on disk have.
func sharedFolder(files []input.File) string {
	onDisk := slices.DeleteFunc(slices.Clone(files), func(file input.File) bool { return file.DiskPath() == "" })
	if len(onDisk) == 0 {
		return ""
	}
	shared, _ := path.Split(onDisk[0].Name)
	for _, file := range onDisk {
		for !strings.HasPrefix(file.Name, shared) {
			shared, _ = path.Split(strings.TrimSuffix(shared, "/"))
		}
	}
	return shared
}
