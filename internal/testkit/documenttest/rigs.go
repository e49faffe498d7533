package documenttest

import (
	"testing"

	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// jointedSamples names every sample that has joints.
var jointedSamples = []string{
	"real/armoredcore6/c6101.hkx",
	"real/bloodborne/c2020.hkx",
	"real/botw/Enemy_Golem_Fire.hkx",
	"real/darksouls/c2240.hkx",
	"real/eldenring/c0000.hkx",
	"real/fallout4/FO4_skeleton.hkx",
	"real/fallout4/deathclaw_fo4_2.hkx",
	"real/fallout76/deathclaw_fo76_2.hkx",
	"real/skyrim/SkyrimSE_skeleton.hkx",
	"real/starfield/SF_skeleton.hkx",
	"standins/wd2/graphics/ragdoll.hkx",
}

// EachJointed runs a subtest on generated files with joints, of both families, and on every sample with joints.
func EachJointed(t *testing.T, test func(t *testing.T, d *document.Document)) {
	t.Helper()
	run := func(t *testing.T, d *document.Document) {
		if len(d.Scene.Joints) == 0 {
			t.Fatal("the file has no joints")
		}
		test(t, d)
	}
	for name, data := range map[string][]byte{
		"car":            fixture.Car(),
		"hkp ragdoll":    fixture.Ragdoll(fixture.WatchDogs),
		"puppet of 2014": fixture.Puppet("hk_2014.1.0-r1"),
		"puppet of 2015": fixture.Puppet(fixture.WatchDogs2),
		"Legion ragdoll": fixture.Ragdoll(fixture.Legion),
	} {
		t.Run(name, func(t *testing.T) { run(t, Parse(t, data)) })
	}
	for _, name := range jointedSamples {
		t.Run(name, func(t *testing.T) { run(t, Sample(t, name)) })
	}
}
