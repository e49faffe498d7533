package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// build is the program for one platform, of which each product is made.
type build struct {
	checkout, version string
	platform          platform
	program           []byte
	licences          files // of everything that is linked into the program
}

func compile(checkout, version string, target platform) (*build, error) {
	b := &build{checkout: checkout, version: version, platform: target}
	scratch, err := os.MkdirTemp("", "hkxkit")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, target.program())
	linking := "-s -w -X github.com/hkxkit/hkxkit/internal/cli.release=" + version
	if _, err := b.goTool("build", "-trimpath", "-buildvcs=false", "-o", program, "-ldflags", linking, "./cmd/hkx"); err != nil {
		return nil, err
	}
	if b.program, err = os.ReadFile(program); err != nil {
		return nil, err
	}
	b.licences, err = b.findLicences()
	return b, err
}

// goTool runs the go command for the build's platform, and returns what it printed.
func (b *build) goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir = b.checkout
	command.Stderr = os.Stderr
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+b.platform.os, "GOARCH="+b.platform.arch)
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s: %w", args[0], b.platform.archive, err)
	}
	return strings.TrimSpace(string(printed)), nil
}

func (b *build) findLicences() (files, error) {
	folders, err := b.linkedFolders()
	if err != nil {
		return nil, err
	}
	licences := files{}
	for name, dir := range folders {
		found, _ := fs.Glob(os.DirFS(dir), "LICEN[SC]E*") // the pattern is well formed
		if len(found) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s", name, dir)
		}
		text, err := os.ReadFile(filepath.Join(dir, found[0]))
		if err != nil {
			return nil, err
		}
		licences["licences/"+strings.ReplaceAll(name, "/", "_")+".txt"] = text
	}
	licences["LICENSE"], err = os.ReadFile(filepath.Join(b.checkout, "LICENSE"))
	return licences, err
}

// linkedFolders returns, by name, the folder of Go itself and of each module and embedded library that the program holds.
func (b *build) linkedFolders() (map[string]string, error) {
	goRoot, err := b.goTool("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	folders := map[string]string{"go": goRoot}
	modules, err := b.goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "./cmd/hkx")
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(modules) {
		if name, dir, found := strings.Cut(strings.TrimSpace(line), " "); found {
			folders[name] = dir
		}
	}
	embedded, err := os.ReadDir(filepath.Join(b.checkout, "third_party"))
	for _, entry := range embedded {
		folders[entry.Name()] = filepath.Join(b.checkout, "third_party", entry.Name())
	}
	return folders, err
}

// read returns the checkout's files at or below a name, by their names from the folder that holds it.
func (b *build) read(root string) (files, error) {
	found := files{}
	above := os.DirFS(filepath.Join(b.checkout, path.Dir(root)))
	err := fs.WalkDir(above, path.Base(root), func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "__pycache__" {
			return fs.SkipDir
		}
		if !entry.IsDir() {
			found[name], err = fs.ReadFile(above, name)
		}
		return err
	})
	return found, err
}
