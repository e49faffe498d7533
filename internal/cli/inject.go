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
hull_new_3, is a new part of the same body. Renaming hull_3 to box_3 changes its kind, and to hulls_3 covers it
with several hulls. In a GLB, a joint goes where its node is; an empty named like body_new_1_spoiler adds a body with
body 1's settings, and joint_new_0_mount under it a joint like joint 0.`,
		Example: `  hkx inject car.hkx car.glb -o new/car.hkx
  hkx inject car.hkx doors.obj -o new/car.hkx --ignore "visual*"
  hkx inject car.hkx coupe.glb -o new/car.hkx --prune --prune-bodies`,
		Args: needs("a FILE", "a MODEL"),
	}
	a.outputFlags(command, "the file to write (`OUT`)")
	var options hkxkit.InjectOptions
	flags := command.Flags()
	flags.BoolVar(&options.Prune, "prune", false, "remove the shapes that the model lacks")
	flags.BoolVar(&options.PruneBodies, "prune-bodies", false, "remove the bodies that the model lacks, with their joints")
	flags.IntVar(&options.MaxHulls, "max-hulls", hkxkit.DefaultMaxHulls, "decompose the objects named like hulls_3 into at most `N` hulls")
	positive(command, "max-hulls")
	surfaces := surfaceFlag(command)
	shared := modelFlags(command)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		options.ModelOptions = shared()
		options.Surfaces, err = surfaces()
		if err != nil {
			return err
		}
		paths, err := a.expandEach(args...)
		if err != nil {
			return err
		}
		return a.inject(command.Context(), paths[0], paths[1], options)
	}
	return command
}

func (a *app) inject(ctx context.Context, path, modelPath string, options hkxkit.InjectOptions) error {
	defer collectForModel(options.ModelOptions)()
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
