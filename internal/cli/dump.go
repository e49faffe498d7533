package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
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
			paths, err := a.expandEach(args...)
			if err != nil {
				return err
			}
			a.json = true
			if classes {
				return a.dumpClasses(paths[0])
			}
			return a.dump(paths[0], part)
		},
	}
	command.Flags().StringVar(&part, "path", "", "print only the part at `PATH`")
	command.Flags().BoolVar(&classes, "classes", false, "print the layouts of the classes instead, also of a compendium")
	return command
}

func (a *app) dump(path, part string) error {
	objects, err := a.openObjects(path)
	if errors.Is(err, hkxkit.ErrNotHavok) && a.opener.Identify(path) == hkxkit.ContentHavok {
		return fmt.Errorf("%s: this is a type compendium, which holds no objects; add --classes to see its classes", path)
	}
	if err != nil {
		return err
	}
	return objects.Dump(a.term, part)
}

func (a *app) dumpClasses(path string) error {
	classes, warnings, err := a.opener.Classes(path)
	if err != nil {
		return err
	}
	a.announceCompendiums()
	a.warn(path, warnings...)
	return a.report(classes, nil)
}
