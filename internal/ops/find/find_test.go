package find_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/ops/find"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func TestConditionsOnTheCar(t *testing.T) {
	car := documenttest.Parse(t, fixture.Car())
	facts := find.FactsOf(car)
	for want, texts := range map[bool][]string{
		true: {
			"name=car", `name=graphics\**`, "kind=vehicle", "KIND == Veh*", "game=wd1", "motion=dynamic", "motion!=static", "bodies=3", "joints>=2",
			"shapes<=10", "mass=1250", "triangles<1", "size>4", "surface=2", "surface=surface_5", "surface=0x4", "class=hkp*List*", "faults=0",
		},
		false: {"name!=car", "kind=static", "game=legion", "bodies>3", "mass!=1250", "surface=12", "surface!=2", "class=hknp*", "faults>0", "archive=*"},
	} {
		for _, text := range texts {
			c, err := find.Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			named := c.MatchName("graphics/vehicles/car.hkx")
			if (named && c.MatchFile(car)) != want || (named && c.MatchFacts(facts)) != want {
				t.Errorf("%s: want %v of %+v", text, want, facts)
			}
		}
	}
}

func TestOnlyANameNeedsNoFile(t *testing.T) {
	byName, _ := find.Parse("name=a*", "name!=*b")
	byMass, _ := find.Parse("name=a*", "mass>1")
	if byName.NeedsFile() || !byMass.NeedsFile() || byName.MatchName("ab") || !byName.MatchName("ac") {
		t.Errorf("got %+v and %+v", byName, byMass)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for text, remedy := range map[string]string{
		"mass":         "in quotes",
		"bench":        "name=*bench*",
		"mass>":        "no value",
		"mass>1,5":     "plain number",
		"mass>nan":     "plain number",
		"weight>1":     "no such fact",
		"kind=boat":    "can be vehicle",
		"kind>static":  "= or !=",
		"surface=wood": "surface's number",
	} {
		if _, err := find.Parse(text); !errors.Is(err, fault.ErrBadOption) || !strings.Contains(err.Error(), remedy) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
