package cli

import (
	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

func simplifyFlags(command *cobra.Command, o *hkxkit.ModelOptions) {
	flags := command.Flags()
	flags.IntVar(&o.MaxTriangles, "max-triangles", 0, "simplify the meshes to at most `N` triangles in all")
	flags.Float64Var(&o.MaxError, "max-error", 0, "simplify, but stay within so many `METRES` of the model")
	positive(command, "max-triangles", "max-error")
}

func (a *app) printSimplification(s *hkxkit.Simplification) {
	if s == nil {
		return
	}
	if s.TrianglesAfter == s.TrianglesBefore {
		a.print("Not simplified: the meshes keep their %s", words.Count(s.TrianglesBefore, "triangle"))
		return
	}
	a.print("Simplified: from %s to %d, with %.1f%% stray rays", words.Count(s.TrianglesBefore, "triangle"), s.TrianglesAfter, 100*s.StrayRays)
	if s.BuriedParts > 0 {
		a.print("Dropped: %s inside solids, where nothing can touch them", words.Count(s.BuriedParts, "part"))
	}
	if s.ClutterParts > 0 {
		a.print("Dropped: %s of clutter", words.Count(s.ClutterParts, "part"))
	}
}
