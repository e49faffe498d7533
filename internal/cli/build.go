package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) buildCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "build MODEL|FILE --like DONOR -o OUT",
		Short: "Make collision for a new model, or carry it to another game",
		Long: `Make collision from a model (OBJ, GLB or glTF), or from another game's collision file.

The donor, a file with one body from the target game, gives the header, root object, classes, body settings
and default surface. Its geometry is replaced. Without --as, a kind in an object's name counts, and then the donor.`,
		Example: `  hkx build chair.glb --like crate.hkx --as hulls -o chair.hkx
  hkx build wd1_prop.hkx --like legion_prop.hkx --surface 3=17 -o prop.hkx`,
		Args: needs("a MODEL or a FILE"),
	}
	a.outputFlags(command, "the file to write (`OUT`)")
	flags := command.Flags()
	donor := flags.String("like", "", "the `DONOR`: a collision file from the target game")
	mode := flags.String("as", "", "`mesh`, hull, hulls or box")
	maxHulls := flags.Int("max-hulls", hkxkit.DefaultMaxHulls, "decompose the model into at most `N` hulls")
	surfaces := flags.StringArray("surface", nil, "map a surface number or a material's name to a surface (`OLD=NEW`; can repeat)")
	flags.Bool("prune", false, "accepted as for inject; the donor's shapes are always removed")
	shared := modelFlags(command)
	positive(command, "max-hulls")
	offer(command, "as", hkxkit.KindMesh, hkxkit.KindHull, hkxkit.AsHulls, hkxkit.KindBox)
	command.RunE = func(command *cobra.Command, args []string) error {
		options := hkxkit.BuildOptions{ModelOptions: shared(), As: strings.ToLower(*mode), MaxHulls: *maxHulls, Surfaces: map[string]string{}}
		for _, pair := range *surfaces {
			old, to, ok := strings.Cut(pair, "=")
			if !ok {
				return usagef("--surface takes OLD=NEW, as in --surface 3=17, not %q", pair)
			}
			options.Surfaces[old] = to
		}
		if *donor == "" {
			return usagef("hkx build needs --like with a collision file from the target game")
		}
		paths, err := a.expandEach(args[0], *donor)
		if err != nil {
			return err
		}
		return a.build(command.Context(), paths[0], paths[1], options)
	}
	return command
}

func (a *app) build(ctx context.Context, sourcePath, donorPath string, options hkxkit.BuildOptions) error {
	donor, err := a.open(donorPath)
	if err != nil {
		return err
	}
	source, err := a.openSource(sourcePath)
	if err != nil {
		return err
	}
	if err := donor.CheckSave(a.out, a.saveOptions(), source); err != nil {
		return err
	}
	built, report, err := hkxkit.BuildFrom(ctx, donor, options, source)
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
