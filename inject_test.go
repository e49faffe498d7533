package hkxkit_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit"
)

func TestInjectAddsAndRemovesBodies(t *testing.T) {
	car, err := hkxkit.Open("examples/wd1-car.hkx", hkxkit.OpenOptions{})
	if err != nil {
		t.Fatal(err)
	}
	options := hkxkit.InjectOptions{PruneBodies: true, MaxHulls: 2, Surfaces: map[string]string{"*_5": "8", "chrome": "1"}}
	coupe, report, err := car.Inject("examples/coupe-edited.glb", options)
	if err != nil {
		t.Fatal(err)
	}
	var bodies []string
	for _, body := range coupe.Scene().Bodies {
		bodies = append(bodies, body.Name)
	}
	if !slices.Equal(bodies, []string{"chassis", "door_left", "spoiler"}) {
		t.Errorf("got the bodies %v", bodies)
	}
	if !slices.ContainsFunc(report.Changes, func(c hkxkit.Change) bool { return c.Action == hkxkit.ActionMoved }) {
		t.Errorf("no joint moved: %v", report.Changes)
	}
	if len(report.Surfaces) != 1 || report.Surfaces[0].Surface != 8 || report.Surfaces[0].Reason != hkxkit.SurfaceMapped {
		t.Errorf("got the surfaces %v", report.Surfaces)
	}
	if len(report.SourceWarnings) != 1 || !strings.HasPrefix(report.Warnings[0], "examples/coupe-edited.glb: the option Surfaces chrome matches no") {
		t.Errorf("got the warnings %q", report.Warnings)
	}
}

func TestBuildGivesTheMass(t *testing.T) {
	cone, err := hkxkit.Open("examples/wd2-cone.hkx", hkxkit.OpenOptions{})
	if err != nil {
		t.Fatal(err)
	}
	built, report, err := hkxkit.Build("examples/arch.obj", cone, hkxkit.BuildOptions{As: hkxkit.KindHull, Mass: 12})
	if err != nil {
		t.Fatal(err)
	}
	if got := built.Scene().Bodies[0].Mass; math.Abs(got-12) > 1e-5 || report.Mass == nil || *report.Mass != got {
		t.Errorf("the body has %g kg, and the report says %q", got, report.Notes)
	}
}
