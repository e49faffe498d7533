package cli

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/ops/fields"
)

func (a *app) setCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "set FILE PATH=VALUE... -o OUT",
		Short: "Change fields, or a body's mass, friction, restitution or filter",
		Long: `Change numbers, flags, vectors and strings, by the paths that hkx dump shows. The result is verified before it is written.

A body's mass, friction, restitution and filter need no path: write body:NAME.mass or body:NUMBER.mass.
A vector takes 3 or 4 numbers, and 3 keep its w. Bytes of an unknown class take an offset and a type, as in root.@0x18:u16.`,
		Example: `  hkx set car.hkx body:door_left.mass=40 body:2.friction=0.8 -o new/car.hkx
  hkx set car.hkx "root.@0x10.rigidBodies[1].motion.linearVelocity=0,0,2" -o new/car.hkx`,
		Args: needs("a FILE", "a PATH=VALUE..."),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			assignments := make([]fields.Assignment, len(args)-1)
			for i, arg := range args[1:] {
				if assignments[i], err = fields.ParseAssignment(arg); err != nil {
					return usageError{err}
				}
			}
			paths, err := expandEach(args[0])
			if err != nil {
				return err
			}
			return a.set(paths[0], assignments)
		},
	}
	a.outputFlags(command, "the file to write (`OUT`)")
	return command
}

type setReport struct {
	File     string          `json:"file"`
	Outputs  []string        `json:"outputs"`
	Changes  []fields.Change `json:"changes"`
	Warnings []string        `json:"warnings"`
}

func (a *app) set(path string, assignments []fields.Assignment) error {
	d, err := a.open(path)
	if err != nil {
		return err
	}
	edited, changes, warnings, err := fields.Apply(d, assignments)
	a.warn(path, warnings...)
	if err := cmp.Or(err, a.checkStrict()); err != nil {
		return err
	}
	outputs, err := edited.Save(a.out, true, a.policy(path))
	if err != nil {
		return err
	}
	return a.report(setReport{path, outputs, changes, a.warnings}, func() {
		for _, c := range changes {
			if bytes.Equal(c.Old, c.New) {
				a.print("%s: %s, as it was", c.Path, c.Old)
			} else {
				a.print("%s: %s -> %s", c.Path, c.Old, c.New)
			}
		}
		a.print("Wrote %s", strings.Join(outputs, " and "))
	})
}
