package hkxkit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// toleratedFlaws has files that games run, and words from each kind of warning that they get.
var toleratedFlaws = map[string][]string{
	"DgnObj_WarpHole_100EnemyC.hkx":    {"from the nearest vertex"},
	"FldObj_RockPollution_A_M_01C.hkx": {"from the nearest vertex"},
	"h30_00_00_00_000201.hkx":          {"triangle keys"},
	"h_m0600.hkx":                      {"short of its triangles"},
	"white_fort_age2_damaged.hkx":      {"from the nearest vertex", "outside plane", "is askew"},
	"zptreasureship_dmg.hkx":           {"outside plane", "is askew"},
	"Enemy_Moriblin_Junior.hkx":        nil, // its hinges have the size of Havok 2014.2, which is no flaw
}

func warningsOfSound(t *testing.T, f *hkxkit.File) []string {
	t.Helper()
	faults, warnings := f.Verify()
	if len(faults) > 0 {
		t.Errorf("faults: %v", faults)
	}
	return warnings
}

func TestFlawsThatGamesTolerateAreWarnings(t *testing.T) {
	for name, kinds := range toleratedFlaws {
		t.Run(name, func(t *testing.T) {
			f := must(hkxkit.Open(samples.Path(t, "../data/alarms/"+name), hkxkit.OpenOptions{}))
			warnings := warningsOfSound(t, f)
			for _, kind := range kinds {
				if !strings.Contains(strings.Join(warnings, "\n"), kind) {
					t.Errorf("no warning says %q: %q", kind, warnings)
				}
			}

			edited, _, err := f.Set("body:*.friction=0.75")
			check(err)
			if after := warningsOfSound(t, edited); !slices.Equal(after, warnings) {
				t.Errorf("an edit elsewhere changed the warnings to %q", after)
			}

			rebuilt, _, err := f.Repair(hkxkit.RepairOptions{All: true})
			check(err)
			if after := warningsOfSound(t, rebuilt); len(after) > 0 {
				t.Errorf("our own output has flaws: %q", after)
			}
		})
	}
}
