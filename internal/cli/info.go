package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) infoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "info FILE...|DIR",
		Short: "Say what a file holds, or take a census of a folder",
		Long: `Say what a file holds: its game and container, bodies, shapes, surfaces, joints and skeletons.

For a folder, sum up its versions and classes, what could not be decoded, and which rules failed.
With --json, that census is a small report without geometry, fit to attach to a bug report.`,
		Example: `  hkx info car.hkx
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

// info reports on files. The JSON is one object when a single file was named, and otherwise a list.
func (a *app) info(chosen selection) error {
	infos := []*hkxkit.Info{}
	for _, path := range chosen.files {
		f, err := a.open(path)
		if err != nil {
			a.say("%v", err)
			continue
		}
		info := f.Info()
		info.Warnings = allWithFlags(info.Warnings)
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
