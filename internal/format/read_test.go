package format_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/format"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
)

func save(t *testing.T, dir, name, content string) input.File {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return input.OnDisk(path)
}

func wantRefusal(t *testing.T, file input.File, want string) {
	t.Helper()
	_, _, err := format.ReadModel(file)
	if !errors.Is(err, fault.ErrBadModel) || !strings.HasPrefix(err.Error(), file.Path+": ") || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestContentDecidesTheFormat(t *testing.T) {
	terrain := scenetest.Terrain(3)
	for name, formatName := range map[string]string{"Tür {1}.GLB": "obj", "CAR.OBJ": "glb"} {
		content := export(t, terrain, formatName, "")[0].Data
		opened, read, openErr := format.ReadModel(save(t, t.TempDir(), name, string(content)))
		parsed, parseErr := format.ParseModel(name, content)
		if err := errors.Join(openErr, parseErr); err != nil {
			t.Fatal(err)
		}
		off, err := scenetest.Deviation(terrain, opened)
		if err != nil || off > 1e-6 || scenetest.Summary(parsed) != scenetest.Summary(opened) {
			t.Errorf("%s: off by %g, error %v", name, off, err)
		}
		if len(read) != 1 {
			t.Errorf("%s: read %v", name, read)
		}
	}
}

const separate = `{"asset":{"version":"2.0"},"nodes":[{"name":"a","mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"type":"VEC3","componentType":5121,"count":3}],"bufferViews":[{"byteLength":9}],"buffers":[{"uri":"car.bin"}]}`

func TestSeparateBuffer(t *testing.T) {
	dir := t.TempDir()
	save(t, dir, "car.bin", "123456789")
	memory := fstest.MapFS{"a/car.gltf": {Data: []byte(separate)}, "a/car.bin": {Data: []byte("123456789")}}
	for _, file := range []input.File{save(t, dir, "car.gltf", separate), input.In(memory, "a/car.gltf")} {
		model, read, err := format.ReadModel(file)
		if err != nil || scenetest.Summary(model) != "a 3v 1t -" {
			t.Fatalf("got %v, %v", model, err)
		}
		if len(read) != 2 || read[0].Name != file.Name || read[1].Name != file.WithExtension(".bin").Name {
			t.Errorf("read %v", read)
		}
	}
	_, err := format.ParseModel("dropped.gltf", []byte(separate))
	if err == nil || !strings.HasPrefix(err.Error(), "dropped.gltf: the geometry is in a second file") {
		t.Errorf("from memory, got %v", err)
	}
}

func TestALinkCannotLeaveTheFolder(t *testing.T) {
	dir := t.TempDir()
	outside := save(t, t.TempDir(), "other.bin", "123456789")
	if err := os.Symlink(outside.Path, filepath.Join(dir, "car.bin")); err != nil {
		t.Skip("links can't be made here:", err)
	}
	wantRefusal(t, save(t, dir, "car.gltf", separate), "keep it in the model's folder")
	wantRefusal(t, input.In(os.DirFS(dir), "car.gltf"), "keep it in the model's folder")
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
		"v\x00 \x001\x00":             "save it as UTF-8",
		`{"name":"not a model"}`:      "not glTF 2.0",
		"a letter\nwithout any model": "no vertices",
	} {
		wantRefusal(t, save(t, dir, "car.obj", content), want)
	}
}

func TestPathsThatAreNoModel(t *testing.T) {
	dir := t.TempDir()
	if _, _, err := format.ReadModel(input.OnDisk(filepath.Join(dir, "gone.obj"))); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("for a missing file, got %v", err)
	}
	huge := save(t, dir, "huge.obj", "")
	if err := os.Truncate(huge.Path, limit.ModelBytes+1); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, huge, "larger than 1024 MB")
	wantRefusal(t, input.OnDisk(dir), "folder")
}
