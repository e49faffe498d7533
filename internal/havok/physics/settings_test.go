package physics_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func generatedRigs(t *testing.T) map[string]*document.Document {
	return map[string]*document.Document{"hkp": documenttest.Parse(t, fixture.Car()),
		"hknp 2014": documenttest.Parse(t, fixture.Puppet("hk_2014.1.0-r1")), "hknp 2015": documenttest.Parse(t, fixture.Puppet(fixture.WatchDogs2))}
}

func trySetting(d *document.Document, body int, s physics.Setting, x float64) (*document.Document, error) {
	result, _, err := d.Edit(func(draft *document.Document) (bool, error) {
		_, err := draft.World.Set(draft.World.Bodies[body], s, x)
		return true, err
	})
	return result, err
}

func withSetting(t *testing.T, d *document.Document, body int, s physics.Setting, x float64) *document.Document {
	t.Helper()
	result, err := trySetting(d, body, s, x)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// checkSettings changes each setting of one body, which must change nothing else, and sets it back.
func checkSettings(t *testing.T, name string, d *document.Document, body int) {
	t.Helper()
	for s, x := range map[physics.Setting]float64{physics.Mass: 64, physics.Friction: 1.75, physics.Restitution: 0.875, physics.Filter: 0xF0000001} {
		if s == physics.Mass && d.Scene.Bodies[body].Motion != scene.Dynamic {
			continue
		}
		changed := withSetting(t, d, body, s, x)
		for i, b := range changed.World.Bodies {
			for _, other := range physics.Settings {
				want := d.World.Bodies[i].Setting(other)
				if i == body && other == s {
					want = x
				}
				if got := b.Setting(other); got != want && !(math.IsNaN(got) && math.IsNaN(want)) {
					t.Errorf("%s: after setting the %s of body %d, the %s of body %d is %g, not %g", name, s, body, other, i, got, want)
				}
			}
		}
		if back := withSetting(t, changed, body, s, d.World.Bodies[body].Setting(s)); s != physics.Mass && !bytes.Equal(back.Data, d.Data) {
			t.Errorf("%s: setting the %s of body %d back gives other bytes", name, s, body)
		}
	}
}

func TestSettingsChangeOneBody(t *testing.T) {
	for name, d := range generatedRigs(t) {
		for body := range d.World.Bodies {
			checkSettings(t, name, d, body)
		}
	}
}

func TestSettingsOfSamples(t *testing.T) {
	for _, row := range documenttest.Collisions(t) {
		if d := documenttest.Sample(t, row["file"]); len(d.Data) < 130_000 && len(d.World.Bodies) > 0 {
			checkSettings(t, row["file"], d, 0)
			checkSettings(t, row["file"], d, len(d.World.Bodies)-1)
		}
	}
}

func TestInertiaScalesWithMass(t *testing.T) {
	for name, d := range generatedRigs(t) {
		records := withSetting(t, d, 1, physics.Mass, 40).World.Bodies[1].Records()
		var inertia float64
		switch name {
		case "hkp":
			inertia = 1 / float64(records[0].Get("motion.inertiaAndMassInv").Lane(1))
		case "hknp 2014":
			inertia = 1 / float64(records[2].Get("inverseInertiaLocal").Lane(1))
			if factor := records[2].Get("massFactor").Float(); factor != 40/5 {
				t.Errorf("the mass factor is %g", factor)
			}
		default:
			inertia = records[0].Get("mass").Float() * float64(records[0].Get("massDistribution").Deref().Get("massDistribution.inertiaTensor").Lane(1))
		}
		if math.Abs(inertia-0.25*40) > 1e-5 {
			t.Errorf("%s: the inertia is %g", name, inertia)
		}
	}
}

func TestImpossibleSettingsAreRefused(t *testing.T) {
	d := documenttest.Parse(t, fixture.Car())
	for s, values := range map[physics.Setting][]float64{physics.Mass: {0, -1, math.NaN(), math.Inf(1)}, physics.Friction: {-0.1, 256}, physics.Restitution: {-1, 2}} {
		for _, x := range values {
			if _, err := trySetting(d, 0, s, x); err == nil || !strings.Contains(err.Error(), "out of range") {
				t.Errorf("%s=%g gives %v", s, x, err)
			}
		}
	}
	b := fixture.New(fixture.WatchDogs2)
	system := b.System([]fixture.Body{{Name: "post", Shape: b.Sphere(geom.Vec{}, 1), Mass: 1}}, nil)
	system.Get("bodyCinfos").Index(0).Get("motionType").SetInt(0)
	system.Get("bodyCinfos").Index(0).Get("materialId").SetInt(9)
	static := documenttest.Parse(t, b.Container(system))
	for s, want := range map[physics.Setting]string{physics.Mass: "is static", physics.Friction: "no material"} {
		if _, err := static.World.Set(static.World.Bodies[0], s, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", s, err)
		}
	}
}
