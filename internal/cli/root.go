package cli

import (
	"cmp"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

// release is set by the linker in a release archive.
var release string

// version names the release, or else the commit that the program was built from.
func version() string {
	if build, ok := debug.ReadBuildInfo(); release == "" && ok && strings.HasPrefix(build.Main.Version, "v") {
		return build.Main.Version
	}
	return cmp.Or(release, "development")
}

func (a *app) rootCommand() *cobra.Command {
	// With its help text set, cobra refuses to run when a file is dropped on the program.
	cobra.MousetrapHelpText = ""
	cobra.EnableCommandSorting = false
	view := a.viewCommand()
	root := &cobra.Command{
		Use:   "hkx FILE|DIR...",
		Short: "Open, show, export, edit and rebuild Watch Dogs collision files",
		Long: `Open, show, export, edit and rebuild the Havok collision files of Watch Dogs, Watch Dogs 2 and Legion.

Given only files or folders, hkx shows them in the browser, so you can drop them on the program.`,
		Example: `  hkx car.hkx
  hkx export car.hkx -o car.glb
  hkx inject car.hkx car.glb -o new/car.hkx`,
		Version:       version(),
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		PersistentPreRunE: a.start,
		RunE: func(command *cobra.Command, args []string) error {
			// A double click offers the installed games. Someone who types the name alone wants the help.
			if len(args) == 0 && a.term.console.OwnWindow && len(a.installedGames()) > 0 {
				return view.RunE(command, args)
			}
			if len(args) == 0 {
				return command.Help()
			}
			if err := a.checkNotACommand(command, args); err != nil {
				return err
			}
			return view.RunE(command, args)
		},
	}
	root.SetFlagErrorFunc(explainBadValue)
	root.Flags().AddFlagSet(view.Flags())
	flags := root.PersistentFlags()
	flags.StringArrayVar(&a.openOptions.Types, "types", nil, "a type compendium, or a folder to find it in (`FILE|DIR`; can repeat)")
	flags.StringArrayVar(&a.openOptions.Names, "names", nil, "a list of the paths in a game's archives, or a folder of .filelist files (`FILE|DIR`; can repeat)")
	flags.BoolVar(&a.json, "json", false, "give the report as JSON")
	flags.BoolVar(&a.strict, "strict", false, "make a warning a failure")
	root.AddCommand(
		a.findCommand(),
		a.infoCommand(),
		view,
		a.exportCommand(),
		a.injectCommand(),
		a.buildCommand(),
		a.setCommand(),
		a.transformCommand(),
		a.removeCommand(),
		a.verifyCommand(),
		a.repairCommand(),
		a.packCommand(),
		a.unpackCommand(),
		a.dumpCommand(),
		a.diffCommand(),
		a.bridgeCommand(),
	)
	return root
}

// checkNotACommand tells a mistyped command from a file to view.
func (a *app) checkNotACommand(root *cobra.Command, args []string) error {
	absent := a.opener.Identify(localPath(args[0])) == hkxkit.ContentNone
	near := root.SuggestionsFor(args[0])
	switch {
	case absent && len(near) > 0:
		return usagef("%q is no command or file; did you mean %s?", args[0], near[0])
	case absent && !strings.ContainsAny(args[0], `./\*?`):
		return usagef("%q is no command or file", args[0])
	}
	return nil
}
