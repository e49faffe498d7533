package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) injectCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "inject FILE MODEL -o OUT",
		Short: "Put collision that you edited in Blender back into its file",
		Long: `Put an exported and edited model (OBJ, GLB or glTF) back into its file, with any topology.

Objects are matched by the number in their names. A second object with the same number, or one named like
hull_new_3, is a new part of the same body. Renaming hull_3 to box_3 changes its kind.`,
		Example: `  hkx inject car.hkx car.glb -o new/car.hkx
  hkx inject car.hkx doors.obj -o new/car.hkx --ignore "visual*"`,
		Args: needs("a FILE", "a MODEL"),
	}
	a.outputFlags(command, "the file to write (`OUT`)")
	prune := command.Flags().Bool("prune", false, "remove the shapes that the model lacks")
	options := modelFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		paths, err := a.expandEach(args...)
		if err != nil {
			return err
		}
		return a.inject(command.Context(), paths[0], paths[1], hkxkit.InjectOptions{ModelOptions: options(), Prune: *prune})
	}
	return command
}

func (a *app) inject(ctx context.Context, path, modelPath string, options hkxkit.InjectOptions) error {
	f, err := a.open(path)
	if err != nil {
		return err
	}
	model, err := a.opener.OpenModel(modelPath)
	if err != nil {
		return err
	}
	if err := f.CheckSave(a.out, a.saveOptions(), model); err != nil {
		return err
	}
	edited, report, err := f.InjectModel(ctx, model, options)
	if err != nil {
		return err
	}
	return a.saveAndReport(edited, report)
}
