package format_test

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/format"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
)

func export(t *testing.T, s *scene.Scene, name, path string) []output.File {
	t.Helper()
	f, _ := format.ByName(name)
	files, err := f.Write(format.Source{Scene: s}, path, format.Options{RawAxes: true})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestEveryWritableFormatIsFoundByItsExtension(t *testing.T) {
	for _, f := range format.Writable() {
		got, found := format.OfPath("a.b/Car" + strings.ToUpper(f.Extension))
		if !found || got.Name != f.Name || f.Title == "" || f.MediaType == "" {
			t.Errorf("%s: found %q", f.Name, got.Name)
		}
	}
	if _, found := format.OfPath("car.gltf"); found {
		t.Error("a format that is only read was offered for writing")
	}
	if got := format.Extensions(format.Writable()[:3]); got != ".glb, .obj or .png" {
		t.Errorf("got %q", got)
	}
}

func TestAnExportWritesThePathsThatItAnnounces(t *testing.T) {
	for _, name := range []string{"glb", "obj", "png"} {
		f, _ := format.ByName(name)
		path := filepath.Join("out", "car"+f.Extension)
		var written []string
		for _, file := range export(t, scenetest.Terrain(3), name, path) {
			written = append(written, file.Path)
		}
		if !slices.Equal(written, f.Paths(path)) {
			t.Errorf("%s: wrote %q, and announced %q", name, written, f.Paths(path))
		}
	}
}

func TestAnOBJNamesTheMaterialsThatWereWritten(t *testing.T) {
	for stem, want := range map[string]string{
		"my car":  "my car.mtl",
		"Tür":     "Tür.mtl",
		"a\nv 1":  "a%0Av 1.mtl",
		"caf\xE9": "caf%E9.mtl",
		" a":      "%20a.mtl",
	} {
		files := export(t, scenetest.Terrain(3), "obj", stem+".obj")
		if files[1].Path != want || !bytes.Contains(files[0].Data, []byte("\nmtllib "+want+"\n")) {
			t.Errorf("%q: wrote %q, and the model starts %.70q", stem, files[1].Path, files[0].Data)
		}
	}
	alone := export(t, scenetest.Terrain(3), "obj", "")
	if len(alone) != 1 || bytes.Contains(alone[0].Data, []byte("mtllib")) {
		t.Error("an OBJ without a path refers to materials")
	}
}

func TestNothingToExport(t *testing.T) {
	skeleton := &scene.Scene{Skeletons: []*scene.Skeleton{{Bones: []scene.Bone{{Parent: -1}}}}}
	undecoded := &scene.Scene{Shapes: []*scene.Shape{{Class: "hkpOddShape"}}}
	for _, c := range []struct {
		format string
		scene  *scene.Scene
		want   string
	}{
		{format: "glb", scene: &scene.Scene{}, want: "holds no shapes"},
		{format: "png", scene: undecoded, want: "can't decode its hkpOddShape"},
		{format: "obj", scene: skeleton, want: "OBJ has no bones"},
	} {
		f, _ := format.ByName(c.format)
		_, err := f.Write(format.Source{Scene: c.scene}, "out", format.Options{})
		if !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.format, err, c.want)
		}
	}
	glb, _ := format.ByName("GLB")
	if err := glb.Check(format.Source{Scene: skeleton}); err != nil {
		t.Errorf("a skeleton as GLB: %v", err)
	}
}
