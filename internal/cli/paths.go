package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// localPath undoes Windows habits in a path that doesn't exist as typed: backslashes on another system,
// and the quote that cmd.exe leaves after "C:\folder\".
func localPath(path string) string {
	if exists(path) {
		return path
	}
	return filepath.FromSlash(strings.ReplaceAll(strings.TrimSuffix(path, `"`), `\`, "/"))
}

// expand returns the paths that an argument names. It expands * and ?, which cmd.exe leaves to the program, in any letter case.
func expand(arg string) ([]string, error) {
	path := localPath(arg)
	if exists(path) || !strings.ContainsAny(path, "*?") {
		return []string{path}, nil
	}
	dir, pattern := filepath.Split(strings.TrimRight(path, string(filepath.Separator)))
	dirs := []string{dir}
	if strings.ContainsAny(strings.TrimPrefix(dir, filepath.VolumeName(dir)), "*?") {
		dirs, _ = expand(dir) // no match there means no match here
	}
	// Brackets are ordinary letters on Windows.
	pattern = strings.ToLower(strings.ReplaceAll(pattern, "[", "[[]"))
	var matches []string
	for _, dir := range dirs {
		entries, _ := os.ReadDir(filepath.Join(dir, ".")) // as above
		for _, entry := range entries {
			if ok, _ := filepath.Match(pattern, strings.ToLower(entry.Name())); ok {
				matches = append(matches, filepath.Join(dir, entry.Name()))
			}
		}
	}
	if len(matches) == 0 {
		return nil, fmt.Errorf("%s: no file matches; check the path", arg)
	}
	return matches, nil
}

func expandAll(args []string) (paths []string, err error) {
	for _, arg := range args {
		matches, err := expand(arg)
		if err != nil {
			return nil, err
		}
		paths = append(paths, matches...)
	}
	return paths, nil
}

// expandEach returns one path for each argument, for the commands that take no more.
func expandEach(args ...string) ([]string, error) {
	paths := make([]string, len(args))
	for i, arg := range args {
		matches, err := expand(arg)
		if err != nil {
			return nil, err
		} else if len(matches) > 1 {
			return nil, usagef("%s matches %d files, and only one can be taken here; name one, or give a folder where the command takes one", arg, len(matches))
		}
		paths[i] = matches[0]
	}
	return paths, nil
}
