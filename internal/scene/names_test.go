package scene

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// Users store these names, so they must never change.
func TestShapeNames(t *testing.T) {
	for label, want := range map[string]string{
		"":                      "hull_3",
		"Door-L_01":             "hull_3_Door-L_01",
		"a b.c/é\xff\n":         "hull_3_a_b_c____",
		strings.Repeat("x", 99): "hull_3_" + strings.Repeat("x", 48),
	} {
		if got := ShapeName(Hull, 3, label); got != want {
			t.Errorf("%q: got %q, want %q", label, got, want)
		}
		for _, kind := range Kinds {
			if got, ok := ParseObjectName(ShapeName(kind, 12, label) + ".001"); !ok || got != (ObjectName{Kind: kind, Number: 12}) {
				t.Errorf("%s with %q reads back as %v, %v", kind, label, got, ok)
			}
		}
	}
}

func TestParseObjectName(t *testing.T) {
	for name, want := range map[string]ObjectName{
		"mesh_0":           {Mesh, 0, false},
		" BOX_007 ":        {Box, 7, false},
		"hull_3_4":         {Hull, 3, false},
		"sphere_2 Cube":    {Sphere, 2, false},
		"Hull_New_3.002":   {Hull, 3, true},
		"capsule_5_new_6":  {Capsule, 5, false},
		"Cube":             {},
		"hull":             {},
		"hull_new":         {},
		"hull_3x":          {},
		"hull_-1":          {},
		"my_hull_3":        {},
		"body_1":           {},
		"hull_12345678901": {},
	} {
		if got, ok := ParseObjectName(name); got != want || ok != (want.Kind != "") {
			t.Errorf("%q: got %v, %v", name, got, ok)
		}
	}
}

func TestSurfaceNames(t *testing.T) {
	for name, s := range map[string]Surface{
		"surface_0":                    {},
		"surface_5_filter_0":           {Value: 5, Filter: 0, HasFilter: true},
		"surface_5_filter_4294967295":  {Value: 5, Filter: math.MaxUint32, HasFilter: true},
		"surface_18446744073709551615": {Value: math.MaxUint64},
	} {
		if s.Name() != name {
			t.Errorf("got %q, want %q", s.Name(), name)
		}
		for _, spelling := range []string{name, strings.ToUpper(name), " " + name + ".001.002"} {
			if got, ok := ParseSurface(spelling); !ok || got != s {
				t.Errorf("%q: got %v, %v", spelling, got, ok)
			}
		}
	}
	for _, name := range []string{"", "Material", "surface_", "surface_-1", "surface_1x", "surface_1_filter_", "surface_18446744073709551616", "surface_1_filter_4294967296"} {
		if got, ok := ParseSurface(name); ok {
			t.Errorf("%q was read as %v", name, got)
		}
	}
}

func TestSurfaceOrder(t *testing.T) {
	want := []Surface{{Value: 2}, {Value: 2, Filter: 0, HasFilter: true}, {Value: 2, Filter: 9, HasFilter: true}, {Value: 10}}
	got := slices.Clone(want)
	slices.Reverse(got)
	slices.SortFunc(got, Surface.Compare)
	if !slices.Equal(got, want) || want[1].Compare(got[1]) != 0 {
		t.Errorf("got %v", got)
	}
}

func TestNeighbouringSurfacesLookDifferent(t *testing.T) {
	for value := range uint64(1000) {
		color := Surface{Value: value}.Color()
		if slices.Min(color[:]) < 0 || slices.Max(color[:]) > 1 {
			t.Fatalf("surface %d has colour %v", value, color)
		}
		for _, other := range []Surface{{Value: value + 1}, {Value: value, Filter: 1, HasFilter: true}} {
			if c := other.Color(); math.Abs(c[0]-color[0])+math.Abs(c[1]-color[1])+math.Abs(c[2]-color[2]) < 0.3 {
				t.Fatalf("surface %d is %v and %v is %v", value, color, other, c)
			}
		}
	}
}
