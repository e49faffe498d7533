package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/report"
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
			files, folder, err := filesOrFolder(args)
			if err != nil {
				return err
			} else if folder != "" {
				return a.census(command.Context(), folder)
			}
			return a.info(files, len(args) == 1 && files[0] == localPath(args[0]))
		},
	}
}

// info reports on files. The JSON is one object when a single file was named, and otherwise a list.
func (a *app) info(files []string, single bool) error {
	infos := []*report.Info{}
	for _, path := range files {
		if d, err := a.open(path); err != nil {
			a.say("%v", err)
		} else {
			infos = append(infos, report.Describe(d))
		}
	}
	var result any = infos
	if single && len(infos) == 0 {
		return status(exitFailed)
	} else if single {
		result = infos[0]
	}
	err := a.report(result, func() {
		for i, info := range infos {
			fmt.Fprint(a.Out, strings.Repeat("\n", min(i, 1)), info.Text())
		}
	})
	return cmp.Or(err, failedIf(len(files)-len(infos)))
}

func (a *app) census(ctx context.Context, folder string) error {
	census, run := report.NewCensus(), &batch.Run{Dir: folder}
	err := a.eachInFolder(ctx, run, func(f batch.File, data []byte) error {
		d, err := a.parse(f, data)
		if err == nil {
			census.Add(f.Name, d)
			// The census itself counts what the warnings would repeat for thousands of files.
			if a.strict {
				a.warnOnly(f.Path, d.Warnings...)
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	// A report that is passed on shouldn't tell where its sender keeps the game.
	failures := make([]string, len(run.Failures))
	for i, failure := range run.Failures {
		failures[i] = strings.TrimPrefix(failure, filepath.Clean(folder)+string(filepath.Separator))
	}
	census.Close(run.PassedOver, failures)
	return cmp.Or(a.report(census, func() { fmt.Fprint(a.Out, census.Text()) }), failedIf(len(failures)))
}
