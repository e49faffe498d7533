package diff_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/diff"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// anyAssignment changes a random number, string or byte. It reports false when its way into the file ends in nothing.
func anyAssignment(d *document.Document, tree *fields.Tree, random *rand.Rand) (fields.Assignment, bool) {
	objects := d.File.Graph.Objects()
	n, path := tree.Locate(objects[random.IntN(len(objects))].Value())
	for range 12 {
		n = n.Follow()
		switch {
		case n.Form == fields.Number && string(n.JSON()) == "1":
			return fields.Assignment{Path: path, Value: "0"}, true
		case n.Form == fields.Number, n.Form == fields.Text:
			return fields.Assignment{Path: path, Value: "1"}, true
		case n.Form == fields.Bytes:
			return fields.Assignment{Path: path + ":u8", Value: strconv.Itoa(int(n.Data()[0] ^ 1))}, true
		case n.Len() > 0:
			i := random.IntN(n.Len())
			n = n.Element(i)
			path = fields.Indexed(path, i)
		case n.Form == fields.Record:
			if members := slices.Collect(tree.Members(n)); len(members) > 0 {
				n = members[random.IntN(len(members))]
				path += "." + n.Name
			}
		}
	}
	return fields.Assignment{}, false
}

// checkOneChange sets random fields one at a time, and returns how many of them verify allowed.
func checkOneChange(t *testing.T, d *document.Document, tries int) (checked int) {
	t.Helper()
	tree := fields.New(d.File)
	random := rand.New(rand.NewPCG(8, uint64(len(d.Data))))
	for range tries {
		assignment, ok := anyAssignment(d, tree, random)
		if !ok {
			continue
		}
		result, err := fields.Apply(d, []fields.Assignment{assignment})
		if err != nil && strings.Contains(err.Error(), "nothing was written") || err == nil && result.Document == d {
			continue
		}
		if err != nil {
			t.Fatal(err)
		}
		checked++
		made := result.Changes[0]
		changes := diff.Compare(d, result.Document)
		isRawByte := strings.Contains(made.Path, ":u8")
		if len(changes) != 1 || changes[0].Field == nil || !isRawByte && changes[0].Field.Path != made.Path {
			t.Errorf("%s: %v shows as %v", d.Path, assignment, changes)
		}
		back, err := fields.Apply(result.Document, []fields.Assignment{{Path: made.Path, Value: string(made.Old)}})
		if err != nil || !bytes.Equal(back.Document.Data, d.Data) {
			t.Errorf("%s: %v and back gives other bytes (%v)", d.Path, assignment, err)
		}
	}
	return checked
}

func TestOneFieldOfAGeneratedFileIsOneChange(t *testing.T) {
	for _, data := range [][]byte{fixture.Car(), fixture.Puppet(fixture.WatchDogs2), fixture.Bench(fixture.WatchDogs), fixture.Bench(fixture.WatchDogs2)} {
		if checked := checkOneChange(t, documenttest.Parse(t, data), 100); checked < 20 {
			t.Errorf("only %d fields were tried", checked)
		}
	}
}

func TestOneFieldOfASampleIsOneChange(t *testing.T) {
	checked := 0
	for _, name := range containertest.Names(t) {
		if d := documenttest.Sample(t, name); len(d.Data) < 130_000 {
			checked += checkOneChange(t, d, 8)
		}
	}
	if checked < 200 {
		t.Errorf("only %d fields were tried", checked)
	}
}

func TestRebuiltSamplesKeepTheirShapes(t *testing.T) {
	rebuilt := 0
	for _, row := range documenttest.Collisions(t) {
		d := documenttest.Sample(t, row["file"])
		if len(d.Data) > 400_000 || d.File.Version >= "2019" && d.File.Tagfile != nil {
			continue
		}
		result, err := edit.Repair(t.Context(), d, true, edit.DefaultTolerance)
		if err != nil {
			t.Fatal(err)
		}
		for _, change := range diff.Compare(d, result.Document) {
			rebuilt++
			if change.Kind != diff.Rebuilt {
				t.Errorf("%s: %s", row["file"], change)
			}
		}
	}
	if rebuilt == 0 {
		t.Error("nothing was rebuilt")
	}
}

func TestTheDeathclawsDifferInFewLines(t *testing.T) {
	changes := diff.Compare(documenttest.Sample(t, "real/fallout4/deathclaw_fo4_2.hkx"), documenttest.Sample(t, "real/fallout76/deathclaw_fo76_2.hkx"))
	if len(changes) > 15 || changes[0].Kind != diff.Header || slices.ContainsFunc(changes, func(c diff.Change) bool {
		return c.Kind == diff.Added || c.Kind == diff.Removed || c.Kind == diff.Moved
	}) {
		t.Error(changes)
	}
}

func TestEditsOfSampleShapesAreNamed(t *testing.T) {
	for _, name := range []string{"standins/wd1/graphics/bodies.hkx", "standins/wd1/graphics/building.hkx", "standins/wd2/roads/road.phys",
		"standins/wd2/graphics/ragdoll.hkx", "standins/wdl/graphics/prop.hkx", "real/fallout4/CrateDeathclaw01.hkx", "real/fallout4/VltGearDoor01.hkx",
		"real/eldenring/aeg099_135_l.hkx", "real/botw/Enemy_Golem_Fire.hkx", "real/skyrim/SkyrimSE_skeleton.hkx"} {
		d := documenttest.Sample(t, name)
		last := d.Scene.Shapes[len(d.Scene.Shapes)-1]
		expect(t, d, injected(t, d, transformed(last.Number, geom.Translation(geom.V(0, 0, 0.5)))), last.Name+": moved by 500 mm")
		grown := []string{last.Name + ": reshaped"}
		if last.Geometry.Kind == scene.Capsule {
			grown = slices.Insert(grown, 0, last.Name+": radius")
		}
		expect(t, d, injected(t, d, transformed(last.Number, geom.Scaling(geom.Splat(1.25)))), grown...)
	}
}
