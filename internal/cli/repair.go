package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/ops/edit"
)

func (a *app) repairCommand() *cobra.Command {
	options, all := edit.Options{Scale: 1}, false
	command := &cobra.Command{
		Use:   "repair FILE -o OUT",
		Short: "Rebuild the trees, planes and boxes that fail verify",
		Long: `Rebuild whatever fails verify from the geometry that is there: mesh trees, hull planes and bounds,
and the boxes and trees of lists and compounds. It mends files that other tools have edited.`,
		Example: "  hkx repair nudged.hkx -o mended.hkx",
		Args:    needs("a FILE"),
		RunE: func(command *cobra.Command, args []string) error {
			if err := edit.CheckTolerance(options.Tolerance); err != nil {
				return usageError{err}
			}
			paths, err := expandEach(args...)
			if err != nil {
				return err
			}
			return a.repair(command.Context(), paths[0], all, options.Tolerance)
		},
	}
	a.outputFlags(command, "the file to write (`OUT`)")
	command.Flags().BoolVar(&all, "all", false, "rebuild everything, whether it fails or not")
	toleranceFlag(command, &options.Tolerance)
	return command
}

func (a *app) repair(ctx context.Context, path string, all bool, tolerance float64) error {
	d, err := a.openToEdit(path)
	if err != nil {
		return err
	}
	result, err := edit.Repair(ctx, d, all, tolerance)
	if err != nil {
		return err
	}
	if len(result.Changes) == 0 && !a.json {
		fmt.Fprintln(a.Out, "Nothing to rebuild, so the output equals the input")
	}
	return a.save(result, true)
}
