package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

// surfaceFlag adds --surface, and returns a function that gives its rules.
func surfaceFlag(command *cobra.Command) func() (map[string]string, error) {
	pairs := command.Flags().StringArray("surface", nil, "map a surface number, a material's name or a pattern such as *glass* to a surface (`OLD=NEW`; can repeat)")
	return func() (map[string]string, error) {
		rules := map[string]string{}
		for _, pair := range *pairs {
			// A material's name can hold an equals sign, and a number can't.
			at := strings.LastIndex(pair, "=")
			if at < 0 {
				return nil, usagef("--surface takes OLD=NEW, as in --surface 3=17, not %q", pair)
			}
			rules[pair[:at]] = pair[at+1:]
		}
		return rules, nil
	}
}

var surfaceReasons = map[string]string{
	hkxkit.SurfaceMapped:     "by --surface",
	hkxkit.SurfaceOfDonor:    "the donor's",
	hkxkit.SurfaceOfOldShape: "the old shape's",
	hkxkit.SurfaceOfMajority: "which covers most of their convex shape",
}

// printSurfaces says which materials got which surface. It names them all, since one that is missed needs a rule.
func (a *app) printSurfaces(uses []hkxkit.SurfaceUse) {
	for _, use := range uses {
		names := make([]string, len(use.Materials))
		for i, material := range use.Materials {
			names[i] = cmp.Or(material, "faces without a material")
		}
		a.print("Surface: surface_%d, %s, for %s", use.Surface, surfaceReasons[use.Reason], strings.Join(names, ", "))
	}
}
