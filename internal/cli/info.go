package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) infoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "info FILE...|MODEL...|DIR",
		Short: "Say what a file or a model holds, or take a census of a folder",
		Long: `Say what a file holds: its game and container, bodies, shapes, surfaces, joints and skeletons.

For a 3D model, list its objects, materials, triangles and size.

For a folder, sum up its versions and classes, what could not be decoded, and which rules failed.
With --json, that census is a small report without geometry, fit to attach to a bug report.`,
		Example: `  hkx info car.hkx
  hkx info house.glb
  hkx info unpacked --json > census.json`,
		Args: needs("a FILE or a DIR..."),
		RunE: func(command *cobra.Command, args []string) error {
			chosen, err := a.selected(args)
			if err != nil {
				return err
			}
			if chosen.folder != "" {
				return a.census(command.Context(), chosen.folder)
			}
			return a.info(chosen)
		},
	}
}

// description is the report on a collision file or on a model.
type description interface{ Text() string }

func (a *app) describe(path string) (description, error) {
	f, err := a.open(path)
	if errors.Is(err, hkxkit.ErrNotHavok) || err != nil && isNamedLikeAModel(path) {
		return a.describeModel(path, err)
	}
	if err != nil {
		return nil, err
	}
	info := f.Info()
	info.Warnings = allWithFlags(info.Warnings)
	return info, nil
}

// describeModel reads a file that is no collision file. If it is no model either, its name tells which was meant.
func (a *app) describeModel(path string, notCollision error) (description, error) {
	model, err := a.opener.OpenModel(path)
	if err != nil && !isNamedLikeAModel(path) {
		return nil, notCollision
	}
	if err != nil {
		return nil, err
	}
	a.warn(path, model.Warnings()...)
	return model.Info()
}

// isNamedLikeAModel includes the formats that are refused with advice.
func isNamedLikeAModel(path string) bool {
	extensions := []string{".blend", ".dae", ".fbx", ".mtl", ".ply", ".stl", ".usd", ".usda", ".usdc"}
	for _, format := range hkxkit.ModelFormats() {
		extensions = append(extensions, format.Extension)
	}
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// info reports on files. The JSON is one object when a single file was named, and otherwise a list.
func (a *app) info(chosen selection) error {
	infos := []description{}
	for _, path := range chosen.files {
		info, err := a.describe(path)
		if err != nil {
			a.say("%v", err)
			continue
		}
		infos = append(infos, info)
	}
	if chosen.single && len(infos) == 0 {
		return status(exitFailed)
	}
	var result any = infos
	if chosen.single {
		result = infos[0]
	}
	err := a.report(result, func() {
		for i, info := range infos {
			if i > 0 {
				a.print("")
			}
			fmt.Fprint(a.term, info.Text())
		}
	})
	return cmp.Or(err, failedIf(len(chosen.files)-len(infos)))
}

func (a *app) census(ctx context.Context, path string) error {
	folder, err := a.opener.OpenFolder(path)
	if err != nil {
		return err
	}
	defer collectLazily()()
	census, summary, err := folder.Census(ctx)
	a.summarise(summary)
	if err != nil {
		return err
	}
	census.Errors = allWithFlags(census.Errors)
	err = a.report(census, func() { fmt.Fprint(a.term, census.Text()) })
	return cmp.Or(err, failedIf(len(summary.Failures)))
}
