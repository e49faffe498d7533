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
	"runtime"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/test/manual"
)

var here = platform{runtime.GOOS, runtime.GOARCH}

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
	must(0, release(samples.Checkout(t), dist, "v9.8.7", []platform{here}))
	archive := must(filepath.Glob(filepath.Join(dist, "hkxkit-v9.8.7-*")))[0]
	if got, want := string(must(os.ReadFile(filepath.Join(dist, "SHA256SUMS")))), fmt.Sprintf("%x  %s\n", sha256.Sum256(must(os.ReadFile(archive))), filepath.Base(archive)); got != want {
		t.Errorf("got the checksums %q, want %q", got, want)
	}
	must(runner(tar, dist)("-xf", archive))
	dir := strings.TrimSuffix(strings.TrimSuffix(archive, ".zip"), ".tar.gz")
	for _, name := range []string{"LICENSE", "licences/go.txt", "licences/three.txt", "licences/github.com_spf13_cobra.txt", "docs/commands.md"} {
		must(os.Stat(filepath.Join(dir, name)))
	}
	hkx := runner(filepath.Join(dir, here.program()), dir)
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
	manual.Follow(t, filepath.Join(checkout, "README.md"), runner(filepath.Join(bin, here.program()), dir))
}

func TestWindowsGetsAZip(t *testing.T) {
	name, data, err := pack("kit", platform{"windows", "amd64"}, map[string][]byte{"hkx.exe": []byte("program"), "docs/a.md": []byte("page")})
	if err != nil {
		t.Fatal(err)
	}
	if page := must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(data), int64(len(data)))), "kit/docs/a.md")); name != "kit.zip" || string(page) != "page" {
		t.Errorf("%s holds %q", name, page)
	}
}
