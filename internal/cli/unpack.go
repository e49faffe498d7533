package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

func (a *app) unpackCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "unpack GAME|ARCHIVE.fat [GLOB...] -o DIR",
		Short: "Write a game's collision files, or any others, into a folder",
		Long: `Write a game's collision files into a folder, with their companions (.ci and .xbg) and the compendium.
Given paths or patterns, write what those match instead, of any kind. Outputs that exist are skipped unless --force is given.

The other commands read a game directly, so this is for looking at files with other tools.`,
		Example: `  hkx unpack "D:\Games\Watch_Dogs" --names lists -o unpacked
  hkx unpack "D:\Games\Watch_Dogs" --names lists "graphics/vehicles_nexus/**/*.xbg" -o models`,
		Args: needs("a GAME or an ARCHIVE.fat..."),
		RunE: func(command *cobra.Command, args []string) error {
			return a.unpack(command.Context(), args[0], args[1:])
		},
	}
	a.outputFlags(command, "the folder to write into (`DIR`)")
	return command
}

type unpackReport struct {
	Unpacked int                  `json:"unpacked"`
	Skipped  int                  `json:"skipped"`
	Files    []string             `json:"files"`
	Errors   []string             `json:"errors"`
	Warnings []hkxkit.FileWarning `json:"warnings"`
}

func (a *app) unpack(ctx context.Context, game string, patterns []string) error {
	folder, err := a.openOneFolder(game)
	if err != nil {
		return err
	}
	summary, stopped := folder.Unpack(ctx, a.out, hkxkit.UnpackOptions{Patterns: patterns, Overwrite: a.force})
	met := a.summarise(hkxkit.Summary{Failures: summary.Failures, Warnings: summary.Warnings})
	if stopped != nil && len(summary.Unpacked) == 0 {
		return stopped
	}
	result := unpackReport{
		Unpacked: len(summary.Unpacked),
		Skipped:  summary.Skipped,
		Files:    append([]string{}, summary.Unpacked...),
		Errors:   met.errors,
		Warnings: met.warnings,
	}
	err = a.report(result, func() {
		a.print("Unpacked %s to %s; %d failed", words.Count(result.Unpacked, "file"), a.out, len(result.Errors))
		if result.Skipped > 0 {
			a.print("Skipped %s whose output exists; --force replaces them", words.Count(result.Skipped, "file"))
		}
	})
	return cmp.Or(stopped, err, failedIf(len(result.Errors)))
}

func (a *app) openOneFolder(arg string) (*hkxkit.Folder, error) {
	paths, err := a.expandEach(arg)
	if err != nil {
		return nil, err
	}
	return a.opener.OpenFolder(paths[0])
}
