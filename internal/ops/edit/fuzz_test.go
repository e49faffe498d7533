package edit_test

import (
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

// FuzzEdit changes a few bytes of a sound file, which keeps most inputs readable, and then edits it in every way.
// An edit may be refused, but must not panic, change its input, or add a fault.
func FuzzEdit(f *testing.F) {
	hkp := fixture.New(fixture.WatchDogs)
	hknp := fixture.New(fixture.WatchDogs2)
	files := [][]byte{hkp.Static(hkp.HkpZoo()), hknp.Static(hknp.HknpZoo()), fixture.Car(), fixture.Puppet(fixture.WatchDogs2),
		fixture.Puppet("hk_2014.1.0-r1"), fixture.Bench(fixture.Legion)}
	for i := range files {
		f.Add(uint8(i), uint8(i), []byte{3, 0x40, 0x7F})
	}
	f.Fuzz(func(t *testing.T, file, number uint8, damage []byte) {
		data := slices.Clone(files[int(file)%len(files)])
		for change := range slices.Chunk(damage[:min(len(damage)/3*3, 24)], 3) {
			data[(int(change[0])<<8|int(change[1]))%len(data)] = change[2]
		}
		if d, err := document.Parse(input.Alone(""), slices.Clone(data), compendium.NewFinder()); err == nil {
			editInEveryWay(t, d, int(number))
			if !slices.Equal(d.Data, data) {
				t.Error("the input changed")
			}
		}
	})
}

func editInEveryWay(t *testing.T, d *document.Document, choice int) {
	before, _ := d.Verify()
	check := func(r *edit.Result, err error) {
		if err != nil {
			return
		}
		if after, _ := r.Document.Verify(); len(after) > len(before) {
			t.Errorf("the faults %v became %v", before, after)
		}
	}
	check(edit.Repair(t.Context(), d, true, edit.DefaultTolerance))
	kind := scene.Kinds[choice%len(scene.Kinds)]
	number := choice / len(scene.Kinds) % max(len(d.Scene.Shapes), 1)
	own := object(scene.ShapeName(kind, number, ""), "", solids.Ell())
	part := object(scene.ShapeName(kind+"_new", number, ""), "surface_3", solids.Globe(6, 4))
	check(edit.Inject(t.Context(), d, modelOf(own, part), edit.InjectOptions{Options: defaults, Prune: choice >= 128}))

	rigged := modelOf(own)
	addNode(rigged, "joint_1", nil, tumble.Mul(geom.Scaling(geom.V(-1, 1, 1))))
	addSpoiler(rigged, tumble)
	check(edit.Inject(t.Context(), d, rigged, edit.InjectOptions{Options: defaults, PruneBodies: choice%2 == 1}))
	check(edit.Build(t.Context(), []edit.Source{from(own, part)}, d, buildOptions("")))
}

func TestAClassWithTheWrongParentIsRefused(t *testing.T) {
	b := fixture.New(fixture.WatchDogs2)
	mesh := b.Mesh(solids.Ell())
	b.Graph.Class("hknpConvexPolytopeShape").Parent = b.Graph.Class("hknpShape")
	_, err := edit.Inject(t.Context(), documenttest.Parse(t, b.Static(mesh)), modelOf(object("hull_0", "", solids.Ell())), edit.InjectOptions{Options: defaults})
	refused(t, err, "has no field vertices")
}
