package cli

import (
	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) repairCommand() *cobra.Command {
	var options hkxkit.RepairOptions
	command := &cobra.Command{
		Use:   "repair FILE...|DIR -o OUT",
		Short: "Rebuild the trees, planes and boxes that fail verify",
		Long: `Rebuild whatever fails verify from the geometry that is there: mesh trees, hull planes and bounds,
and the boxes and trees of lists and compounds. It mends files that other tools have edited.

For several files, a folder or a game, OUT is a folder that gets only the files that changed.`,
		Example: `  hkx repair nudged.hkx -o mended.hkx
  hkx repair mymod -o mended`,
		Args: needs("a FILE or a DIR..."),
		RunE: func(command *cobra.Command, args []string) error {
			repair := func(f *hkxkit.File) (*hkxkit.File, hkxkit.Report, error) {
				return f.RepairContext(command.Context(), options)
			}
			return a.editSelected(command.Context(), args, repair, a.finishRepair)
		},
	}
	a.outputFlags(command, "the file to write, or for many files the folder (`OUT`)")
	command.Flags().BoolVar(&options.All, "all", false, "rebuild everything, whether it fails or not")
	toleranceFlag(command, &options.Tolerance)
	return command
}

func (a *app) finishRepair(repaired *hkxkit.File, report hkxkit.Report) error {
	if len(report.Changes) == 0 && !a.json {
		a.print("Nothing to rebuild, so the output equals the input")
	}
	return a.saveAndReport(repaired, report)
}
