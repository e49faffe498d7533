package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
)

func (a *app) dumpCommand() *cobra.Command {
	var part string
	var classes bool
	command := &cobra.Command{
		Use:   "dump FILE",
		Short: "Print every object and field as JSON",
		Long: `Print every object and field as JSON. The fields follow the file's own classes, so they differ between games.

Each object shows its $path. That path, with field names and [indices] added, is what --path and hkx set take.
An unknown class shows its bytes and links by offset; add a type to read them, as in root.@0x18:u16.`,
		Example: `  hkx dump car.hkx > car.json
  hkx dump car.hkx --path "root.@0x10.rigidBodies[1].material"
  hkx dump 33758.hkc --classes`,
		Args: needs("a FILE"),
		RunE: func(_ *cobra.Command, args []string) error {
			if classes && part != "" {
				return usagef("--path picks a part of the objects, which --classes doesn't print; give one of the two")
			}
			paths, err := expandEach(args...)
			if err != nil {
				return err
			}
			a.json = true
			return a.dump(paths[0], part, classes)
		},
	}
	command.Flags().StringVar(&part, "path", "", "print only the part at `PATH`")
	command.Flags().BoolVar(&classes, "classes", false, "print the layouts of the classes instead, also of a compendium")
	return command
}

func (a *app) dump(path, part string, classes bool) error {
	d, err := a.openGraph(path)
	switch {
	case errors.Is(err, resource.ErrCompendium) && classes:
		c, err := compendium.Read(path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return a.report(fields.ClassesAmong(c.Types, document.CompendiumTypes), nil)
	case errors.Is(err, resource.ErrCompendium):
		return fmt.Errorf("%s: this is a type compendium, which holds no objects; add --classes to see its classes", path)
	case err != nil:
		return err
	}
	a.warn(path, d.Warnings...)
	if classes {
		return a.report(fields.ClassesOf(d.File, d.Types.Source), nil)
	}
	if err := fields.New(d.File).Dump(a.Out, part); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// openGraph reads a file's objects but not its shapes, and reports its compendium.
func (a *app) openGraph(path string) (*document.Document, error) {
	data, err := document.ReadFile(path)
	if err != nil {
		return nil, err
	}
	d, err := document.ParseGraph(path, data, a.finder)
	if err == nil {
		a.announce(d)
	}
	return d, err
}
