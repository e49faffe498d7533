package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) diffCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "diff A B",
		Short: "Say how two files differ",
		Long: `Say how B differs from A: in its header, its bodies, shapes and joints, and then in any other field.

The files can be of different games. The exit status is 3 when they differ at all, and 0 when their bytes are the same.`,
		Example: `  hkx diff car.hkx new/car.hkx`,
		Args:    needs("two files, A and B", "a second file, B"),
		RunE: func(_ *cobra.Command, args []string) error {
			paths, err := a.expandEach(args...)
			if err != nil {
				return err
			}
			return a.diff(paths[0], paths[1])
		},
	}
}

type diffReport struct {
	A         string              `json:"a"`
	B         string              `json:"b"`
	Identical bool                `json:"identical"`
	Changes   []hkxkit.Difference `json:"changes"`
	Warnings  []string            `json:"warnings"`
}

func (a *app) diff(first, second string) error {
	before, err := a.openObjects(first)
	if err != nil {
		return err
	}
	after, err := a.openObjects(second)
	if err != nil {
		return err
	}
	a.warn(first, before.ShapeWarnings()...)
	a.warn(second, after.ShapeWarnings()...)
	changes := before.Diff(after)
	result := diffReport{A: first, B: second, Identical: len(changes) == 0, Changes: changes, Warnings: a.warnings}
	err = a.report(result, func() {
		if result.Identical {
			a.print("%s and %s are identical", first, second)
		}
		for _, change := range changes {
			a.print("%s", change)
		}
	})
	if err := cmp.Or(err, a.checkStrict()); err != nil || result.Identical {
		return err
	}
	return status(exitFound)
}

// openObjects opens a file even when its shapes can't be read.
func (a *app) openObjects(path string) (*hkxkit.Objects, error) {
	objects, err := a.opener.OpenObjects(path)
	if err != nil {
		return nil, err
	}
	a.announceCompendiums()
	a.warn(path, objects.Warnings()...)
	return objects, nil
}
