package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/report"
)

type exporter struct {
	*app
	format  string
	rawAxes bool

	newFolders sync.Map
}

func (a *app) exportCommand() *cobra.Command {
	e := &exporter{app: a}
	command := &cobra.Command{
		Use:   "export FILE|DIR -o OUT",
		Short: "Write the collision as GLB or OBJ for Blender, or as a picture",
		Long: `Write the collision as a model that Blender imports upright, or as a picture.

For a file, the extension of OUT chooses the format: .glb, .obj (with an .mtl beside it) or .png.
For a folder, OUT is a folder that mirrors it. Outputs that exist are skipped unless --force is given.`,
		Example: `  hkx export car.hkx -o car.glb
  hkx export unpacked -o pictures --format png`,
		Args: needs("a FILE or a DIR"),
		RunE: func(command *cobra.Command, args []string) error {
			if e.format = strings.ToLower(e.format); e.format != "" && !slices.Contains(document.Formats, e.format) {
				return usagef("--format takes glb, obj or png, not %q", e.format)
			}
			paths, err := expandEach(args...)
			if err != nil {
				return err
			} else if isFolder(paths[0]) {
				return e.folder(command.Context(), paths[0])
			}
			return e.file(paths[0])
		},
	}
	a.outputFlags(command, "the file to write, or for a folder the folder (`OUT`)")
	command.Flags().StringVar(&e.format, "format", "", "for a folder: `glb`, obj or png (default glb)")
	command.Flags().BoolVar(&e.rawAxes, "raw-axes", false, "keep the file's own axes, instead of turning them Y-up")
	offer(command, "format", document.Formats...)
	return command
}

// offer gives a flag's values to shell completion.
func offer(command *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

type exportReport struct {
	File     string        `json:"file"`
	Outputs  []string      `json:"outputs"`
	Counts   report.Counts `json:"counts"`
	Warnings []string      `json:"warnings"`
}

func (e *exporter) file(path string) error {
	if format := document.FormatOf(e.out); format == "" || e.format != "" && e.format != format {
		return usagef("%s: the output's extension chooses the format; end it in .%s", e.out, cmp.Or(e.format, "glb, .obj or .png"))
	}
	d, err := e.open(path)
	if err != nil {
		return err
	}
	policy, outputs := e.policy(path, d.Types.Path), document.ExportPaths(e.out)
	if err := cmp.Or(policy.Check(outputs...), d.Exportable(document.FormatOf(e.out)), e.checkStrict()); err != nil {
		return err
	}
	if err := d.Export(e.out, e.rawAxes, policy); err != nil {
		return err
	}
	result := exportReport{path, outputs, report.Count(d.Scene), e.warnings}
	return e.report(result, func() { e.print("Wrote %s: %s", strings.Join(outputs, " and "), result.Counts) })
}

type folderExportReport struct {
	Exported   int      `json:"exported"`
	Skipped    int      `json:"skipped"`
	Empty      int      `json:"empty"`
	PassedOver int      `json:"passedOver"`
	Errors     []string `json:"errors"`
}

func (e *exporter) folder(ctx context.Context, dir string) error {
	if exists(e.out) && !isFolder(e.out) || !exists(e.out) && document.FormatOf(e.out) != "" {
		return usagef("%s: the output for a folder is a folder; give its name, and choose the format with --format", e.out)
	}
	var skipped, empty atomic.Int64
	run, format := &batch.Run{Dir: dir, Skip: e.out}, cmp.Or(e.format, "glb")
	interrupted := e.eachInFolder(ctx, run, func(f batch.File, data []byte) error {
		err := e.inFolder(f, data, format)
		switch {
		case errors.Is(err, output.ErrExists):
			skipped.Add(1)
		case errors.Is(err, errNoShapes):
			empty.Add(1)
		default:
			return err
		}
		return nil
	})
	result := folderExportReport{Skipped: int(skipped.Load()), Empty: int(empty.Load()), PassedOver: run.PassedOver, Errors: append([]string{}, run.Failures...)}
	result.Exported = run.Done - result.Skipped - result.Empty
	err := e.report(result, func() {
		e.print("Exported %s to %s; %d failed, %d held no shapes, %s passed over", words.Count(result.Exported, "file"), e.out,
			len(result.Errors), result.Empty, words.Count(result.PassedOver, "other file"))
		if result.Skipped > 0 {
			e.print("Skipped %s whose output exists; --force replaces them", words.Count(result.Skipped, "file"))
		}
	})
	return cmp.Or(interrupted, err, failedIf(len(result.Errors)))
}

// errNoShapes marks a sound file of a folder that holds something else than collision, such as an animation.
var errNoShapes = errors.New("no shapes")

// isNew reports whether an output folder was absent when the run came to it. No output in it need then be looked for.
func (e *exporter) isNew(dir string) bool {
	absent, known := e.newFolders.Load(dir)
	if !known {
		_, err := os.Lstat(dir)
		absent, _ = e.newFolders.LoadOrStore(dir, errors.Is(err, fs.ErrNotExist))
	}
	return absent.(bool)
}

func (e *exporter) inFolder(f batch.File, data []byte, format string) error {
	path := filepath.Join(e.out, filepath.FromSlash(f.Stem)+"."+format)
	outputs := document.ExportPaths(path)
	if e.force && slices.ContainsFunc(outputs, batch.IsHavok) {
		return fmt.Errorf("%s: its output %s is itself a Havok file, and inputs are never changed; export to another folder", f.Path, path)
	}
	if !e.isNew(filepath.Dir(path)) {
		if err := (output.Policy{Force: e.force}).Check(outputs...); err != nil {
			return err
		}
	}
	d, err := e.parse(f, data)
	if err != nil {
		return err
	}
	defer d.Recycle()
	if len(d.Scene.Shapes) == 0 && d.Exportable(format) != nil {
		return errNoShapes
	}
	if e.warnOnly(f.Path, d.Warnings...); e.strict && len(d.Warnings) > 0 {
		return fmt.Errorf("%s: not exported, because --strict makes a warning a failure", f.Path)
	}
	return d.Export(path, e.rawAxes, output.Policy{Checked: true, Hasty: true})
}
