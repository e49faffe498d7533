package xbg_test

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/xbg"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

var (
	door   = standin.Part{Name: "door", Mesh: solids.Box(geom.Box{Min: geom.V(1, -2, 0), Max: geom.V(1.25, 0, 1)})}
	fine   = []standin.Part{{Name: "chassis", Mesh: solids.Torus(1, 0.3, 12, 8)}, door}
	coarse = []standin.Part{{Name: "chassis", Mesh: solids.Torus(1, 0.3, 5, 3)}, door}
	levels = [][]standin.Part{fine, coarse}

	forms = map[string]standin.Model{
		"a prop":                    {Levels: levels},
		"with a count of matrices":  {Levels: levels, EmptyMatrices: true},
		"floats in strips":          {Levels: levels, Floats: true, Strips: true},
		"a vehicle":                 {Levels: levels, Bones: true},
		"high slots, and cloth":     {Levels: levels, Bones: true, HighSlots: true, Extras: true},
		"with its finest streamed":  {Levels: levels, Bones: true, Streamed: 1},
		"with every level streamed": {Levels: levels, Streamed: 2},
	}
)

func read(model, streamed []byte) (*scene.Model, error) {
	return xbg.Read(model, func() ([]byte, error) {
		if streamed == nil {
			return nil, fs.ErrNotExist
		}
		return streamed, nil
	})
}

func expectParts(t *testing.T, model *scene.Model, want []standin.Part) {
	t.Helper()
	if len(model.Objects) != len(want) {
		t.Fatalf("got %d objects", len(model.Objects))
	}
	for i, got := range model.Objects {
		if got.Name != want[i].Name || len(got.Triangles) != len(want[i].Mesh.Triangles) || !slices.Equal(got.Materials, []string{"paint"}) {
			t.Errorf("object %d is %q, of %d triangles and %v", i, got.Name, len(got.Triangles), got.Materials)
		}
		// The volume's sign shows which way the faces point.
		if math.Abs(got.Volume()-want[i].Mesh.Volume()) > 0.005 || geom.Distance(got.Bounds().Min, want[i].Mesh.Bounds().Min) > 0.001 {
			t.Errorf("%s has a volume of %g in %v", got.Name, got.Volume(), got.Bounds())
		}
	}
}

func TestEveryFormGivesTheFinestLevel(t *testing.T) {
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			model, err := read(form.Files())
			if err != nil || len(model.Warnings) > 0 {
				t.Fatal(model, err)
			}
			expectParts(t, model, fine)
		})
	}
}

func TestWithoutTheStreamedLevels(t *testing.T) {
	data, _ := forms["with its finest streamed"].Files()
	model, err := read(data, nil)
	if err != nil || len(model.Warnings) != 1 {
		t.Fatal(model, err)
	}
	expectParts(t, model, coarse)

	_, another := standin.Model{Levels: [][]standin.Part{{{Name: "globe", Mesh: solids.Globe(20, 20)}}}, Streamed: 1}.Files()
	if _, err := read(data, another); err == nil || !strings.Contains(err.Error(), ".xbgmip") {
		t.Errorf("with another model's levels: %v", err)
	}
	data, _ = forms["with every level streamed"].Files()
	if _, err := read(data, nil); err == nil || !strings.Contains(err.Error(), "missing") {
		t.Errorf("with no level at all: %v", err)
	}
}

func TestTheModelThatOtherReadersAccept(t *testing.T) {
	model, err := read(samples.Read(t, "../data/games/box.xbg"), nil)
	if err != nil {
		t.Fatal(err)
	}
	var whole geom.Mesh
	var names []string
	for _, object := range model.Objects {
		whole.Append(object.Mesh)
		names = append(names, object.Name)
	}
	slices.Sort(names)
	if geom.Distance(whole.Bounds().Size(), geom.V(1, 2, 0.5)) > 0.001 || math.Abs(whole.Volume()-1) > 0.001 || !slices.Equal(names, []string{"chassis", "door"}) {
		t.Errorf("got %v, with a volume of %g in %v", names, whole.Volume(), whole.Bounds())
	}
}

func TestVerticesMustMatchTheirBox(t *testing.T) {
	const biasAt, scaleAt = 0x24, 0x28
	for _, at := range []int{biasAt, scaleAt} {
		for _, factor := range []float32{0.5, 1.3, float32(math.NaN()), float32(math.Inf(1))} {
			data, _ := forms["a vehicle"].Files()
			value := math.Float32frombits(binary.LittleEndian.Uint32(data[at:]))
			binary.LittleEndian.PutUint32(data[at:], math.Float32bits(value*factor))
			if _, err := read(data, nil); err == nil || !strings.Contains(err.Error(), "its own box") {
				t.Errorf("with %g times the number at %#x: %v", factor, at, err)
			}
		}
	}
}

func TestOtherGamesAreRefusedByName(t *testing.T) {
	for head, want := range map[string]string{"MOEG\x89\x00\x46\x00": "Watch Dogs 2", "MOEG\x95\x00\x46\x00": "Legion", "MOEG\x01\x00\x02\x00": "version 1.2"} {
		if _, err := read([]byte(head), nil); !errors.Is(err, fault.ErrRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAModelThatIsCutShortIsRefused(t *testing.T) {
	data, _ := forms["high slots, and cloth"].Files()
	for length := range data {
		if _, err := read(data[:length], nil); err == nil {
			t.Fatalf("%d of %d bytes were taken for the whole", length, len(data))
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, form := range forms {
		form.Levels = [][]standin.Part{{door}, {door}}
		model, streamed := form.Files()
		f.Add(model, streamed)
	}
	f.Fuzz(func(t *testing.T, data, streamed []byte) {
		model, err := read(data, streamed)
		if err != nil {
			return
		}
		for _, object := range model.Objects {
			if !geom.Finite(object.Bounds().Size()) || len(object.MaterialOf) != len(object.Triangles) || math.IsNaN(object.Area()) {
				t.Errorf("%q is not sound", object.Name)
			}
		}
	})
}
