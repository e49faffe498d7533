package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) setCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "set FILE...|DIR PATH=VALUE... -o OUT",
		Short: "Change fields, or a body's mass, friction, restitution or filter",
		Long: `Change numbers, flags, vectors and strings, by the paths that hkx dump shows. The result is verified before it is written.

A body's mass, friction, restitution and filter need no path: write body:NAME.mass or body:NUMBER.mass.
A vector takes 3 or 4 numbers, and 3 keep its w. Bytes of an unknown class take an offset and a type, as in root.@0x18:u16.

For several files, a folder or a game, OUT is a folder that gets only the files that changed.`,
		Example: `  hkx set car.hkx body:door_left.mass=40 body:2.friction=0.8 -o new/car.hkx
  hkx set car.hkx "root.@0x10.rigidBodies[1].motion.linearVelocity=0,0,2" -o new/car.hkx`,
		Args: needs("a FILE", "a PATH=VALUE..."),
		RunE: func(command *cobra.Command, args []string) error {
			paths := a.leadingPaths(args)
			assignments := args[len(paths):]
			set := func(f *hkxkit.File) (*hkxkit.File, hkxkit.Report, error) { return f.Set(assignments...) }
			return a.editSelected(command.Context(), paths, set, a.finishSet)
		},
	}
	a.outputFlags(command, "the file to write, or for many files the folder (`OUT`)")
	return command
}

// leadingPaths returns the arguments before the assignments. The first is always a path, and the last never.
func (a *app) leadingPaths(args []string) []string {
	count := 1
	for count < len(args)-1 && a.isMeantAsPath(args[count]) {
		count++
	}
	return args[:count]
}

func (a *app) isMeantAsPath(arg string) bool {
	if a.opener.Identify(localPath(arg)) != hkxkit.ContentNone {
		return true
	}
	if strings.Contains(arg, "=") {
		return false
	}
	return strings.ContainsAny(arg, `/\`) || strings.EqualFold(filepath.Ext(arg), ".hkx") || strings.HasPrefix(arg, "*")
}

type setReport struct {
	File     string               `json:"file"`
	Outputs  []string             `json:"outputs"`
	Changes  []hkxkit.FieldChange `json:"changes"`
	Warnings []string             `json:"warnings"`
}

func (a *app) finishSet(edited *hkxkit.File, report hkxkit.Report) error {
	saved, err := a.save(edited, report)
	if err != nil {
		return err
	}
	result := setReport{File: saved.File, Outputs: saved.Outputs, Changes: report.Fields, Warnings: saved.Warnings}
	return a.report(result, func() {
		for _, c := range report.Changes {
			a.print("%s: %s", c.Shape, c.Detail)
		}
		a.print("Wrote %s", strings.Join(saved.Outputs, " and "))
	})
}
