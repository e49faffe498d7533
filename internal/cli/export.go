package cli

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

func (a *app) exportCommand() *cobra.Command {
	var options hkxkit.FolderExportOptions
	var skeleton string
	command := &cobra.Command{
		Use:   "export FILE|DIR -o OUT",
		Short: "Write the collision or animation as a model for Blender, a picture or XML",
		Long: `Write the collision as a model that Blender imports upright, as a picture, or as Havok's XML.

For a file, the extension of OUT chooses the format:
` + formatLines(hkxkit.ExportFormats()) + `
For a folder, OUT is a folder that mirrors it. Outputs that exist are skipped unless --force is given.
Watch Dogs' render models (.xbg) can be exported too, with a vehicle's bones as separate objects.

A GLB also has the file's skeletons and animations. An animation's skeleton comes from --skeleton, from the file itself,
or from the file beside it that has the skeleton which the animation names.`,
		Example: `  hkx export car.hkx -o car.glb
  hkx export unpacked -o pictures --format png
  hkx export run.hkx -o run.glb --skeleton skeleton.hkx
  hkx export skeleton.hkx -o skeleton.xml`,
		Args: needs("a FILE or a DIR"),
		RunE: func(command *cobra.Command, args []string) error {
			options.Format = strings.ToLower(options.Format)
			options.Overwrite = a.force
			options.Strict = a.strict
			if options.Format != "" && !slices.Contains(formatNames(), options.Format) {
				return usagef("--format takes %s, not %q", words.Choice(formatNames()), options.Format)
			}
			paths, err := a.expandEach(args...)
			if err != nil {
				return err
			}
			if command.Flags().Changed("skeleton") {
				options.Skeleton, err = a.openSkeleton(skeleton)
				if err != nil {
					return err
				}
			}
			if a.isFolder(paths[0]) {
				return a.exportFolder(command.Context(), paths[0], options)
			}
			return a.exportFile(paths[0], options)
		},
	}
	a.outputFlags(command, "the file to write, or for a folder the folder (`OUT`)")
	flags := command.Flags()
	flags.StringVar(&options.Format, "format", "", "for a folder, the `FORMAT`: "+words.Choice(formatNames())+" (default "+formatNames()[0]+")")
	flags.BoolVar(&options.RawAxes, "raw-axes", false, "keep the file's own axes, instead of turning them Y-up")
	flags.StringVar(&skeleton, "skeleton", "", "the `FILE` that holds the animations' skeleton")
	flags.Float64Var(&options.FPS, "fps", 0, "write `N` keys a second, instead of each animation's own frames")
	flags.BoolVar(&options.NoRootMotion, "no-root-motion", false, "play animations on the spot")
	positive(command, "fps")
	offer(command, "format", formatNames()...)
	return command
}

// openSkeleton leaves out the file's warnings, which are about its collision.
func (a *app) openSkeleton(path string) (*hkxkit.File, error) {
	if path == "" {
		return nil, usagef("--skeleton needs the name of a file")
	}
	paths, err := a.expandEach(path)
	if err != nil {
		return nil, err
	}
	return a.opener.Open(paths[0])
}

func formatNames() (names []string) {
	for _, format := range hkxkit.ExportFormats() {
		names = append(names, format.Name)
	}
	return names
}

// formatLines lists formats for the help, one a line.
func formatLines(formats []hkxkit.Format) string {
	var lines strings.Builder
	for _, format := range formats {
		lines.WriteString("  " + format.Extension + "  " + format.Title + "\n")
	}
	return lines.String()
}

type exportReport struct {
	File          string        `json:"file"`
	Outputs       []string      `json:"outputs"`
	Counts        hkxkit.Counts `json:"counts"`
	Clips         int           `json:"clips"`
	SkeletonFiles []string      `json:"skeletonFiles"`
	Warnings      []string      `json:"warnings"`
}

// contents says what was written.
func (r exportReport) contents(skeletons int) string {
	var parts []string
	if r.Counts != (hkxkit.Counts{}) || r.Clips+skeletons == 0 {
		parts = append(parts, r.Counts.String())
	}
	if r.Counts == (hkxkit.Counts{}) && skeletons > 0 {
		parts = append(parts, words.Count(skeletons, "skeleton"))
	}
	if r.Clips > 0 {
		parts = append(parts, words.Count(r.Clips, "clip"))
	}
	if len(r.SkeletonFiles) > 0 {
		parts = append(parts, "on the skeleton in "+words.List(r.SkeletonFiles))
	}
	return strings.Join(parts, ", ")
}

func (a *app) exportFile(path string, options hkxkit.FolderExportOptions) error {
	if options.Format != "" && !strings.EqualFold(filepath.Ext(a.out), "."+options.Format) {
		return usagef("%s: the output's extension chooses the format; end it in .%s", a.out, options.Format)
	}
	outputs, err := hkxkit.ExportPaths(a.out)
	if err != nil {
		return err
	}
	f, err := a.open(path)
	if errors.Is(err, hkxkit.ErrRenderModel) {
		return a.exportModel(path, outputs, options.ExportOptions)
	}
	if err != nil {
		return err
	}
	plan, err := f.PlanExport(a.out, options.ExportOptions)
	if err != nil {
		return err
	}
	a.warn(path, plan.Warnings...)
	if err := a.checkStrict(); err != nil {
		return err
	}
	if err := f.Export(a.out, options.ExportOptions); err != nil {
		return err
	}
	result := exportReport{
		File: path, Outputs: outputs, Counts: f.Counts(), Warnings: a.warnings,
		Clips: plan.Clips, SkeletonFiles: append([]string{}, plan.SkeletonFiles...),
	}
	return a.report(result, func() {
		if strings.EqualFold(filepath.Ext(a.out), ".xml") {
			a.print("Wrote %s", a.out)
			return
		}
		a.print("Wrote %s: %s", strings.Join(outputs, " and "), result.contents(len(f.Outline().Skeletons)))
	})
}

func (a *app) exportModel(path string, outputs []string, options hkxkit.ExportOptions) error {
	model, err := a.opener.OpenModel(path)
	if err != nil {
		return err
	}
	a.warn(path, model.Warnings()...)
	if err := a.checkStrict(); err != nil {
		return err
	}
	counts, err := model.Export(a.out, options)
	if err != nil {
		return err
	}
	result := exportReport{File: path, Outputs: outputs, Counts: counts, SkeletonFiles: []string{}, Warnings: a.warnings}
	return a.report(result, func() { a.print("Wrote %s: %s", strings.Join(outputs, " and "), counts) })
}

type folderExportReport struct {
	Exported   int                  `json:"exported"`
	Skipped    int                  `json:"skipped"`
	Empty      int                  `json:"empty"`
	PassedOver int                  `json:"passedOver"`
	Errors     []string             `json:"errors"`
	Warnings   []hkxkit.FileWarning `json:"warnings"`
}

func (a *app) exportFolder(ctx context.Context, path string, options hkxkit.FolderExportOptions) error {
	_, noFormat := hkxkit.ExportPaths(a.out)
	if !a.isFolder(a.out) && (existsOnDisk(a.out) || noFormat == nil) {
		return usagef("%s: the output for a folder is a folder; give its name, and choose the format with --format", a.out)
	}
	folder, err := a.opener.OpenFolder(path)
	if err != nil {
		return err
	}
	defer collectLazily()()
	summary, stopped := folder.Export(ctx, a.out, options)
	met := a.summarise(summary.Summary)
	result := folderExportReport{
		Exported:   summary.Exported,
		Skipped:    summary.Skipped,
		Empty:      summary.Empty,
		PassedOver: summary.PassedOver,
		Errors:     met.errors,
		Warnings:   met.warnings,
	}
	err = a.report(result, func() {
		a.print("Exported %s to %s; %d failed, %d held no shapes, %s passed over", words.Count(result.Exported, "file"), a.out,
			len(result.Errors), result.Empty, words.Count(result.PassedOver, "other file"))
		if result.Skipped > 0 {
			a.print("Skipped %s whose output exists; --force replaces them", words.Count(result.Skipped, "file"))
		}
	})
	return cmp.Or(stopped, err, failedIf(len(result.Errors)))
}
