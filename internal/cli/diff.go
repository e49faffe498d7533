package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/ops/diff"
	"github.com/hkxkit/hkxkit/internal/ops/document"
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
			paths, err := expandEach(args...)
			if err != nil {
				return err
			}
			return a.diff(paths[0], paths[1])
		},
	}
}

type diffReport struct {
	A         string        `json:"a"`
	B         string        `json:"b"`
	Identical bool          `json:"identical"`
	Changes   []diff.Change `json:"changes"`
	Warnings  []string      `json:"warnings"`
}

func (a *app) diff(first, second string) error {
	before, err := a.openLeniently(first)
	if err != nil {
		return err
	}
	after, err := a.openLeniently(second)
	if err != nil {
		return err
	}
	changes := diff.Compare(before, after)
	err = a.report(diffReport{first, second, len(changes) == 0, changes, a.warnings}, func() {
		if len(changes) == 0 {
			a.print("%s and %s are identical", first, second)
		}
		for _, change := range changes {
			a.print("%s", change)
		}
	})
	if err = cmp.Or(err, a.checkStrict()); err == nil && len(changes) > 0 {
		return status(exitFound)
	}
	return err
}

// openLeniently opens a file even when its shapes can't be read. It then has no Model.
func (a *app) openLeniently(path string) (*document.Document, error) {
	d, err := a.openGraph(path)
	if err != nil {
		return nil, err
	}
	a.warn(path, d.Warnings...)
	if d.World, err = physics.Read(d.File.Graph); err != nil {
		d.World = nil
		a.warn(path, fmt.Sprintf("only its fields are compared, because its shapes can't be read: %v", err))
	} else {
		a.warn(path, d.World.Warnings...)
	}
	return d, nil
}
