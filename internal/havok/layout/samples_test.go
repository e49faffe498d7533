package layout_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

func TestClassesOf2014MatchTheList(t *testing.T) {
	const version = "hk_2014.1.0-r1"
	list, err := os.ReadFile(filepath.Join(samples.Dir(t), "..", "layouts-2014.txt"))
	if err != nil {
		t.Skip("needs layouts-2014.txt beside the samples' folder")
	}
	set := layout.Shared(version, bits64)
	classes := strings.Split(string(list), "\nclass ")[1:]
	if len(classes) == 0 {
		t.Fatal("the list has no classes")
	}
	for _, text := range classes {
		lines := strings.Split(strings.TrimSpace(text), "\n")
		class := set.Class(strings.Fields(lines[0])[0])
		if class == nil {
			t.Errorf("not built in: %s", lines[0])
			continue
		}
		heading := class.Name
		if class.Parent != nil {
			heading += " : " + class.Parent.Name
		}
		signature, _ := set.Signature(version, class.Name)
		got := []string{fmt.Sprintf("%s %d %#x", heading, class.Size, signature)}
		want := lines[:1:1]
		for _, f := range class.Fields {
			got = append(got, fmt.Sprintf("0x%03x %s %v", f.Offset, f.Name, f.Unsaved))
		}
		for _, line := range lines[1:] {
			words := strings.Fields(line)
			want = append(want, fmt.Sprintf("%s %s %v", words[0], words[1], strings.HasSuffix(line, "(not saved)")))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

// comparison checks built-in classes against those that a file describes.
type comparison struct {
	*testing.T
	seen map[[2]*object.Type]bool
}

// same requires that the saved fields agree, down through members and the elements of arrays.
func (c comparison) same(path string, got, want *object.Type) {
	if got == nil || want == nil || want.Size == 0 || c.seen[[2]*object.Type{got, want}] {
		return
	}
	c.seen[[2]*object.Type{got, want}] = true
	// From 2015 this base class is padded to 16 bytes, but each atom's fields start in that padding, so no offset depends on it.
	if got.Size != want.Size && want.Name != "hkpConstraintAtom" || got.IsLink() != want.IsLink() {
		c.Errorf("%s is a %s of %d bytes, want a %s of %d", path, got, got.Size, want, want.Size)
	}
	if got.Kind == object.Array {
		c.same(path+"[]", got.Elem, want.Elem)
	}
	if got.Kind != object.Record || want.Kind != object.Record {
		return
	}
	for _, f := range want.AllFields() {
		if twin := got.Field(f.Name); !f.Unsaved && (twin == nil || twin.Offset != f.Offset) {
			c.Errorf("%s.%s is %+v, want offset %#x", path, f.Name, twin, f.Offset)
		} else if !f.Unsaved {
			c.same(path+"."+f.Name, twin.Type, f.Type)
		}
	}
	for _, f := range got.AllFields() {
		if !f.Unsaved && want.Field(f.Name) == nil {
			c.Errorf("%s.%s is not in the file", path, f.Name)
		}
	}
}

func TestClassesAgreeWithFilesThatDescribeThem(t *testing.T) {
	for _, name := range []string{
		"real/lostworld/zdlc03_obj.hkx", "real/darksouls/o00_0300_1_h.hkx", "real/bloodborne/c2020.hkx",
		"real/fallout76/deathclaw_fo76.hkx", "real/fallout76/deathclaw_fo76_2.hkx", "real/fallout76/floater_fo76_2.hkx",
		"standins/wd2/graphics/prop.hkx", "standins/wd2/roads/road.phys", "standins/wdl/graphics/prop.hkx",
		"../data/animations/demonssouls/skeleton.hkx", "../data/animations/darksouls-2015/a00_3000.hkx",
	} {
		t.Run(name, func(t *testing.T) {
			f := containertest.Open(t, name)
			rules := bits64
			var described []*object.Type
			switch {
			case f.Tagfile != nil:
				described = f.Tagfile.Types[1:]
			case f.Packfile.OwnTypes:
				rules = f.Packfile.Rules
			default:
				t.Fatal("the file doesn't describe its classes")
			}
			for _, it := range f.Graph.Objects() {
				described = append(described, it.Type)
			}
			set := layout.ForXML(f.Version, rules)
			c := comparison{T: t, seen: map[[2]*object.Type]bool{}}
			for _, want := range described {
				got := set.Class(want.Name)
				if got == nil {
					got = set.Class(strings.ReplaceAll(want.Name, "::", ""))
				}
				c.same(want.Name, got, want)
			}
			if len(c.seen) < 10 {
				t.Errorf("only %d types were compared", len(c.seen))
			}
		})
	}
}
