// Command release builds the archives for Windows, Linux and macOS, with their checksums. Run it from the checkout:
//
//	go run ./tools/release v1.0.0
package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

type platform struct{ os, arch string }

var platforms = []platform{{"windows", "amd64"}, {"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || !regexp.MustCompile(`^[\w.+-]+$`).MatchString(os.Args[1]) {
		log.Fatal("usage: go run ./tools/release VERSION")
	}
	if err := release(".", "dist", os.Args[1], platforms); err != nil {
		log.Fatal(err)
	}
}

func release(checkout, dist, version string, platforms []platform) error {
	if err := os.MkdirAll(dist, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, p := range platforms {
		files, err := contents(checkout, version, p)
		if err != nil {
			return err
		}
		name, data, err := pack(fmt.Sprintf("hkxkit-%s-%s-%s", version, strings.Replace(p.os, "darwin", "macos", 1), p.arch), p, files)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dist, name), data, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
		log.Print(filepath.Join(dist, name))
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

// goTool runs the go command for a platform, and returns what it printed.
func goTool(checkout string, p platform, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = checkout, os.Stderr
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch)
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s/%s: %w", args[0], p.os, p.arch, err)
	}
	return strings.TrimSpace(string(printed)), nil
}

func (p platform) program() string {
	if p.os == "windows" {
		return "hkx.exe"
	}
	return "hkx"
}

// contents returns the files of one archive, by their names in it.
func contents(checkout, version string, p platform) (map[string][]byte, error) {
	scratch, err := os.MkdirTemp("", "hkxkit")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, p.program())
	if _, err := goTool(checkout, p, "build", "-trimpath", "-o", program,
		"-ldflags", "-s -w -X github.com/hkxkit/hkxkit/internal/cli.release="+version, "./cmd/hkx"); err != nil {
		return nil, err
	}
	sources, err := licences(checkout, p)
	if err != nil {
		return nil, err
	}
	sources[p.program()] = program
	for _, root := range []string{"README.md", "LICENSE", "docs", "examples"} {
		if err := fs.WalkDir(os.DirFS(checkout), root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				sources[name] = filepath.Join(checkout, name)
			}
			return err
		}); err != nil {
			return nil, err
		}
	}
	files := map[string][]byte{}
	for name, path := range sources {
		if files[name], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// licences returns the path of the licence of everything that is linked into the program, by its name in the archive.
func licences(checkout string, p platform) (map[string]string, error) {
	modules, err := goTool(checkout, p, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "./cmd/hkx")
	if err != nil {
		return nil, err
	}
	goRoot, err := goTool(checkout, p, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	paths := map[string]string{}
	for line := range strings.Lines(modules + "\ngo " + goRoot + "\nthree " + filepath.Join(checkout, "third_party", "three")) {
		name, dir, ok := strings.Cut(strings.TrimSpace(line), " ")
		if !ok {
			continue
		}
		found, _ := fs.Glob(os.DirFS(dir), "LICEN[SC]E*") // the pattern is well formed
		if len(found) == 0 {
			return nil, fmt.Errorf("%s has no licence file in %s", name, dir)
		}
		paths["licences/"+strings.ReplaceAll(name, "/", "_")+".txt"] = filepath.Join(dir, found[0])
	}
	return paths, nil
}
