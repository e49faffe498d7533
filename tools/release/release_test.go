package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/test/manual"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// runner runs an installed program in a folder outside the checkout.
func runner(program, dir string) func(args ...string) (string, error) {
	return func(args ...string) (string, error) {
		command := exec.Command(program, args...)
		command.Dir = dir
		printed, err := command.CombinedOutput()
		return string(printed), err
	}
}

func TestAnUnpackedArchiveRunsTheReadme(t *testing.T) {
	tar, err := exec.LookPath("tar")
	if err != nil || os.Getenv("CI") == "" {
		samples.Missing(t, "tar and $CI, since it compiles everything again")
	}
	dist := t.TempDir()
	written := must(release(samples.Checkout(t), dist, "v9.8.7", []platform{here()}, products[:2]))
	var sums string
	for _, path := range written {
		sums += fmt.Sprintf("%x  %s\n", sha256.Sum256(must(os.ReadFile(path))), filepath.Base(path))
	}
	if got := string(must(os.ReadFile(filepath.Join(dist, "SHA256SUMS")))); got != sums {
		t.Errorf("got the checksums %q, want %q", got, sums)
	}
	archive := written[0]
	must(runner(tar, dist)("-xf", archive))
	dir := strings.TrimSuffix(strings.TrimSuffix(archive, ".zip"), ".tar.gz")
	for _, name := range []string{"LICENSE", "licences/go.txt", "licences/three.txt", "licences/havok.txt", "licences/github.com_spf13_cobra.txt", "docs/commands.md"} {
		must(os.Stat(filepath.Join(dir, name)))
	}
	hkx := runner(filepath.Join(dir, here().program()), dir)
	if got := must(hkx("--version")); got != "hkx version v9.8.7\n" {
		t.Errorf("got %q", got)
	}
	manual.Follow(t, filepath.Join(dir, "README.md"), hkx)
}

func TestInstalledFromACloneItRunsTheReadme(t *testing.T) {
	checkout, bin, dir := samples.Checkout(t), t.TempDir(), t.TempDir()
	t.Setenv("GOBIN", bin)
	must(runner("go", checkout)("install", "./cmd/hkx"))
	must(0, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(checkout, "examples"))))
	manual.Follow(t, filepath.Join(checkout, "README.md"), runner(filepath.Join(bin, here().program()), dir))
}

func TestWhatWindowsGets(t *testing.T) {
	b := &build{checkout: samples.Checkout(t), version: "v1.2.3-rc4", platform: platforms[0], program: []byte("program")}
	for _, c := range []struct {
		make          func(*build) (string, []byte, error)
		name, program string
	}{
		{(*build).archive, "hkxkit-v1.2.3-rc4-windows-amd64.zip", "hkxkit-v1.2.3-rc4-windows-amd64/hkx.exe"},
		{(*build).wheel, "hkxkit-1.2.3rc4-py3-none-win_amd64.whl", "hkxkit/bin/hkx.exe"},
	} {
		name, data, err := c.make(b)
		if err != nil {
			t.Fatal(err)
		}
		program := must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(data), int64(len(data)))), c.program))
		if name != c.name || string(program) != "program" {
			t.Errorf("%s holds %q", name, program)
		}
	}
}
