package cli

import (
	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) removeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "remove FILE NAME... -o OUT",
		Short: "Remove shapes, bodies or joints",
		Long: `Remove shapes, groups of shapes, bodies and joints, by the names that hkx info prints.
A body takes its shapes and joints with it. A name can be cut after its number, and can hold * and ?.`,
		Example: `  hkx remove car.hkx body_1_door_left -o new/car.hkx
  hkx remove car.hkx box_3 "joint_*" -o new/car.hkx`,
		Args: needs("a FILE", "the NAME of a shape, a body or a joint..."),
		RunE: func(command *cobra.Command, args []string) error {
			remove := func(f *hkxkit.File) (*hkxkit.File, hkxkit.Report, error) { return f.Remove(args[1:]...) }
			return a.editSelected(command.Context(), args[:1], remove, a.saveAndReport)
		},
	}
	a.outputFlags(command, "the file to write (`OUT`)")
	return command
}
