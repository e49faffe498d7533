package report_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/report"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func TestInfoCountsEachPlacement(t *testing.T) {
	info := report.Describe(documenttest.Parse(t, fixture.Bench(fixture.WatchDogs)))
	if want := (report.Counts{Mesh: 1, Hull: 8, Triangles: 84}); info.Counts != want || math.Abs(info.Bounds.Max[0]-0.9) > 1e-6 {
		t.Errorf("got %+v in %v", info.Counts, *info.Bounds)
	}
	if got := info.Surfaces; len(got) != 2 || got[0].Triangles != 84 || got[1] != (report.Surface{Name: "surface_2", ConvexShapes: 8}) {
		t.Errorf("got the surfaces %+v", got)
	}
}

func TestNamesFromAFileCannotSteerATerminal(t *testing.T) {
	const name = "a\x1b[2J\r\nb\u009b\u202e"
	b := fixture.New(fixture.WatchDogs2)
	system := b.System([]fixture.Body{{Name: name, Shape: b.Sphere(geom.Vec{}, 1), Mass: 1}}, nil)
	text := report.Describe(documenttest.Parse(t, b.Container(system))).Text()
	if strings.ContainsAny(text, "\x1b\r\u009b\u202e") || !strings.Contains(text, "0 a\ufffd[2J\ufffd\ufffdb\ufffd\ufffd  root") {
		t.Errorf("got %q", text)
	}
}

func TestACensusDoesNotDependOnTheOrderOfItsFiles(t *testing.T) {
	files := map[string][]byte{"a": fixture.Car(), "b": fixture.Bench(fixture.WatchDogs), "c": fixture.Bench(fixture.WatchDogs2), "d": fixture.Puppet(fixture.WatchDogs2)}
	take := func(order ...string) string {
		taker := report.NewCensusTaker()
		for _, name := range order {
			taker.Add(name, documenttest.Parse(t, files[name]))
		}
		census := taker.Close(7, []string{"e: damaged"})
		data, err := json.Marshal(census)
		if err != nil {
			t.Fatal(err)
		}
		return census.Text() + string(data)
	}
	forward := take("a", "b", "c", "d")
	if forward != take("d", "c", "b", "a") {
		t.Error("the two censuses differ")
	}
	for _, want := range []string{"4 Havok files, 1 unreadable file, 7 other files", "2  nomadStaticPhysResourceData  (as in b)", `"name":"(link)","type":"hkpPhysicsSystem*"`} {
		if !strings.Contains(forward, want) {
			t.Errorf("the census lacks %s", want)
		}
	}
}
