package scenery_test

import (
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/testkit/scenery"
	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestAPersonCanUseEveryModel(t *testing.T) {
	for _, model := range []*scenery.Model{scenery.House(1), scenery.Office(1), scenery.Street(1), scenery.Garden(1)} {
		whole, _ := model.Whole()
		if faults := model.Faults(whole); faults != nil {
			t.Error(faults)
		}
	}
}

func TestFaultsAreFound(t *testing.T) {
	house := scenery.House(1)
	whole, _ := house.Whole()
	var blocked geom.Mesh
	blocked.Append(whole)
	blocked.Append(solids.Box(geom.Box{Min: geom.V(4.9, -0.01, 0), Max: geom.V(5, 0.01, 2)}))
	without := func(material string) (m geom.Mesh) {
		for _, o := range house.Objects {
			if o.Material != material {
				m.Append(o.Mesh)
			}
		}
		return m
	}
	for want, collision := range map[string]geom.Mesh{
		"the front door downstairs: the way is blocked": blocked,
		"the stairs: ":                        without("Boards"),
		"the landing's railing: there is no":  without("Wood"),
		"the thin wall upstairs: there is no": without("Plaster"),
		"the floor downstairs: the floor at":  whole.Transformed(geom.Translation(geom.V(0, 0, 0.01))),
	} {
		if faults := strings.Join(house.Faults(collision), "\n"); !strings.Contains(faults, want) {
			t.Errorf("want %q among:\n%s", want, faults)
		}
	}
}
