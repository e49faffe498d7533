package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

func (a *app) packCommand() *cobra.Command {
	var options hkxkit.PackOptions
	command := &cobra.Command{
		Use:   "pack DIR -o MOD.zip|NAME.fat",
		Short: "Make a mod from files that lie at their paths in the game",
		Long: `Make a mod from the files in a folder, which lie at their paths in the game, and say how to install and remove it.
Each collision file is verified first. The game is told from the files, and the form from the output:

  .zip  for Watch Dogs, a mod for NexusTools; for the others, a mod for DisruptManager
  .fat  a pair of .fat and .dat, which Watch Dogs 2 takes as a numbered patch`,
		Example: `  hkx pack mod -o bench.zip --name "A longer bench" --author me
  hkx pack mod -o patch3.fat --types "D:\Games\Watch_Dogs2"`,
		Args: needs("a DIR"),
		RunE: func(command *cobra.Command, args []string) error { return a.pack(command.Context(), args[0], options) },
	}
	a.outputFlags(command, "the mod to write (`MOD.zip|NAME.fat`)")
	flags := command.Flags()
	flags.StringVar(&options.Game, "game", "", "the `GAME`, where the files don't say: wd1, wd2 or legion")
	flags.StringVar(&options.For, "for", "", "the `MANAGER` that takes the zip: nexustools or disruptmanager")
	flags.StringVar(&options.Name, "name", "", "the mod's `NAME` (default: the folder's)")
	flags.StringVar(&options.Author, "author", "", "the mod's `AUTHOR`")
	offer(command, "game", hkxkit.GameWatchDogs, hkxkit.GameWatchDogs2, hkxkit.GameLegion)
	offer(command, "for", hkxkit.FormNexusTools, hkxkit.FormDisruptManager)
	return command
}

var formTitles = map[string]string{
	hkxkit.FormNexusTools:     "a NexusTools mod",
	hkxkit.FormDisruptManager: "a DisruptManager mod",
	hkxkit.FormArchive:        "an archive",
}

func (a *app) pack(ctx context.Context, dir string, options hkxkit.PackOptions) error {
	options.Overwrite = a.force
	options.Strict = a.strict
	folder, err := a.openOneFolder(dir)
	if err != nil {
		return err
	}
	result, err := folder.Pack(ctx, a.out, options)
	result.Warnings = a.summarise(hkxkit.Summary{Warnings: result.Warnings}).warnings
	if err != nil {
		return err
	}
	return a.report(result, func() {
		a.print("Wrote %s: %s for %s, with %s (%d verified as collision)", strings.Join(result.Outputs, " and "), formTitles[result.Form], result.Game,
			words.Count(len(result.Files), "file"), result.Verified)
		a.print("To install: %s.", result.Install)
		a.print("To remove: %s.", result.Remove)
		if result.Caution != "" {
			a.print("Take care: %s.", result.Caution)
		}
	})
}
