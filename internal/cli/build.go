package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) buildCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "build MODEL|FILE... --like DONOR -o OUT",
		Short: "Make collision for a new model, or carry it to another game",
		Long: `Make collision from a model (OBJ, GLB or glTF), or from another game's collision file. Several are merged.

The donor, a file with one body from the target game, gives the header, root object, classes, body settings
and default surface. Its geometry is replaced. Without --as, a kind in an object's name counts, and then the donor.`,
		Example: `  hkx build chair.glb --like crate.hkx --as hulls --mass 6 -o chair.hkx
  hkx build wd1_prop.hkx --like legion_prop.hkx --surface 3=17 -o prop.hkx
  hkx build walls.glb roof.glb --like building.hkx --surface "*glass*=5" -o house.hkx`,
		Args: needs("a MODEL or a FILE..."),
	}
	a.outputFlags(command, "the file to write (`OUT`)")
	flags := command.Flags()
	donor := flags.String("like", "", "the `DONOR`: a collision file from the target game")
	mode := flags.String("as", "", "`mesh`, hull, hulls or box")
	var options hkxkit.BuildOptions
	flags.IntVar(&options.MaxHulls, "max-hulls", hkxkit.DefaultMaxHulls, "decompose the model into at most `N` hulls")
	flags.Float64Var(&options.Mass, "mass", 0, "the mass of a moving body, in `KG`; without it, the donor's density applies")
	flags.Bool("prune", false, "accepted as for inject; the donor's shapes are always removed")
	surfaces := surfaceFlag(command)
	shared := modelFlags(command)
	positive(command, "max-hulls", "mass")
	offer(command, "as", hkxkit.KindMesh, hkxkit.KindHull, hkxkit.AsHulls, hkxkit.KindBox)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		options.ModelOptions = shared()
		options.As = strings.ToLower(*mode)
		options.Surfaces, err = surfaces()
		if err != nil {
			return err
		}
		if *donor == "" {
			return usagef("hkx build needs --like with a collision file from the target game")
		}
		donorPaths, err := a.expandEach(*donor)
		if err != nil {
			return err
		}
		sourcePaths, err := a.expandAll(args)
		if err != nil {
			return err
		}
		return a.build(command.Context(), sourcePaths, donorPaths[0], options)
	}
	return command
}

func (a *app) build(ctx context.Context, sourcePaths []string, donorPath string, options hkxkit.BuildOptions) error {
	defer collectForModel(options.ModelOptions)()
	donor, err := a.open(donorPath)
	if err != nil {
		return err
	}
	sources := make([]hkxkit.Source, len(sourcePaths))
	for i, path := range sourcePaths {
		sources[i], err = a.openSource(path)
		if err != nil {
			return err
		}
	}
	if err := donor.CheckSave(a.out, a.saveOptions(), sources...); err != nil {
		return err
	}
	built, report, err := hkxkit.BuildFrom(ctx, donor, options, sources...)
	if err != nil {
		return err
	}
	result, err := a.save(built, report)
	if err != nil {
		return err
	}
	result.Fit = &fitReport{Mean: report.MeanDistance, Largest: report.LargestDistance}
	return a.reportEdit(result)
}

func (a *app) openSource(path string) (hkxkit.Source, error) {
	source, err := a.opener.OpenSource(path)
	if f, isFile := source.(*hkxkit.File); isFile {
		a.announceCompendiums()
		a.warn(path, f.Warnings()...)
	}
	return source, err
}
