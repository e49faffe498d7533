package model_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/format/model"
	"github.com/hkxkit/hkxkit/internal/format/obj"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
)

func save(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestContentDecidesTheFormat(t *testing.T) {
	s := scenetest.Terrain(3)
	var text, binary bytes.Buffer
	if err := errors.Join(obj.Write(&text, s, "", true), gltf.Write(&binary, s, true)); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{"Tür {1}.GLB": text.String(), "CAR.OBJ": binary.String()} {
		path := save(t, t.TempDir(), name, content)
		opened, openErr := model.Open(path)
		parsed, parseErr := model.Parse([]byte(content))
		if err := errors.Join(openErr, parseErr); err != nil {
			t.Fatal(err)
		}
		if off, err := scenetest.Deviation(s, opened); err != nil || off > 1e-6 || scenetest.Summary(parsed) != scenetest.Summary(opened) {
			t.Errorf("%s: off by %g, error %v", name, off, err)
		}
		if got := model.Inputs(path); !slices.Equal(got, []string{path}) {
			t.Errorf("%s: got inputs %q", name, got)
		}
	}
}

const separate = `{"asset":{"version":"2.0"},"nodes":[{"name":"a","mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"type":"VEC3","componentType":5121,"count":3}],"bufferViews":[{"byteLength":9}],"buffers":[{"uri":"car.bin"}]}`

func TestSeparateBuffer(t *testing.T) {
	dir := t.TempDir()
	path, buffer := save(t, dir, "car.gltf", separate), save(t, dir, "car.bin", "123456789")
	if m, err := model.Open(path); err != nil || scenetest.Summary(m) != "a 3v 1t -" {
		t.Errorf("got %v, %v", m, err)
	}
	if got := model.Inputs(path); !slices.Equal(got, []string{path, buffer}) {
		t.Errorf("got inputs %q", got)
	}
	if _, err := model.Parse([]byte(separate)); err == nil || !strings.Contains(err.Error(), "second file") {
		t.Errorf("from memory, got %v", err)
	}
}

func TestALinkCannotLeaveTheFolder(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink(save(t, t.TempDir(), "other.bin", "123456789"), filepath.Join(dir, "car.bin")); err != nil {
		t.Skip("links can't be made here:", err)
	}
	if _, err := model.Open(save(t, dir, "car.gltf", separate)); err == nil || !strings.Contains(err.Error(), "keep it in the model's folder") {
		t.Errorf("got %v", err)
	}
}

func TestOtherFilesAreExplained(t *testing.T) {
	dir := t.TempDir()
	for content, want := range map[string]string{
		"":                            "empty",
		"BLENDER-v304":                ".blend",
		"\x28\xB5\x2F\xFD\x00":        ".blend",
		"Kaydara FBX Binary  \x00":    "FBX",
		"solid car\nfacet normal":     "STL",
		"ply\r\nformat":               "PLY",
		"<?xml":                       "COLLADA",
		"PK\x03\x04":                  "unpack",
		"# colours\n\nnewmtl a\n":     "MTL",
		"\x00\x00\x01\x00TAG0":        "not an OBJ, GLB or glTF",
		`{"name":"not a model"}`:      "not glTF 2.0",
		"a letter\nwithout any model": "no vertices",
	} {
		if _, err := model.Open(save(t, dir, "car.obj", content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestPathsThatAreNoModel(t *testing.T) {
	dir := t.TempDir()
	if _, err := model.Open(filepath.Join(dir, "gone.obj")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("for a missing file, got %v", err)
	}
	huge := save(t, dir, "huge.obj", "")
	if err := os.Truncate(huge, limit.ModelBytes+1); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{dir: "folder", huge: "larger than 1024 MB"} {
		if _, err := model.Open(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
