package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit"
)

func existsOnDisk(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// localPath undoes Windows habits in a path that doesn't exist as typed: backslashes on another system,
// and the quote that cmd.exe leaves after "C:\folder\".
func localPath(path string) string {
	if existsOnDisk(path) {
		return path
	}
	return filepath.FromSlash(strings.ReplaceAll(strings.TrimSuffix(path, `"`), `\`, "/"))
}

var quoteThenMore = regexp.MustCompile(`^([^"=]+)"\s`)

// swallowedArguments explains a failure whose cause is Windows reading the \" of "my mod\" -o out as a quote within one argument.
func swallowedArguments(args []string) error {
	for _, arg := range args {
		parts := quoteThenMore.FindStringSubmatch(arg)
		if parts != nil && !existsOnDisk(arg) {
			return usagef(`"%s\" ends in a backslash, so Windows took the rest of the line for a part of it; drop that last backslash`, parts[1])
		}
	}
	return nil
}

func (a *app) isFolder(path string) bool { return a.opener.Identify(path) == hkxkit.ContentFolder }

// expandAll returns the paths that the arguments name. It expands wildcards, which cmd.exe leaves to the program.
func (a *app) expandAll(args []string) (paths []string, err error) {
	for _, arg := range args {
		matches, err := a.opener.Expand(localPath(arg))
		if err != nil {
			return nil, err
		}
		paths = append(paths, matches...)
	}
	return paths, nil
}

// expandEach returns one path for each argument, for the commands that take no more.
func (a *app) expandEach(args ...string) ([]string, error) {
	paths := make([]string, len(args))
	for i, arg := range args {
		matches, err := a.opener.Expand(localPath(arg))
		if err != nil {
			return nil, err
		}
		if len(matches) > 1 {
			return nil, usagef("%s matches %d files, and only one can be taken here; name one, or give a folder where the command takes one", arg, len(matches))
		}
		paths[i] = matches[0]
	}
	return paths, nil
}

// selection is what a command that takes files or one folder was given.
type selection struct {
	files  []string
	folder string
	single bool // one file was named, without a wildcard
}

func (a *app) selected(args []string) (selection, error) {
	paths, err := a.expandAll(args)
	if err != nil {
		return selection{}, err
	}
	i := slices.IndexFunc(paths, a.isFolder)
	switch {
	case i < 0:
		return selection{files: paths, single: len(args) == 1 && paths[0] == localPath(args[0])}, nil
	case len(paths) > 1:
		return selection{}, usagef("%s is a folder, and a folder must be given alone", paths[i])
	}
	return selection{folder: paths[0]}, nil
}

// openAll returns a selection as one folder to work through.
func (a *app) openAll(s selection) (*hkxkit.Folder, error) {
	if s.folder != "" {
		return a.opener.OpenFolder(s.folder)
	}
	return a.opener.OpenFiles(s.files...)
}
