package cli

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) setCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "set FILE...|DIR PATH=VALUE... -o OUT",
		Short: "Change the settings of bodies, joints and shapes, or any field",
		Long: `Change settings by name, or any field by the path that hkx dump shows. The result is verified before it is written.

  body:NAME.mass  .friction  .restitution  .filter
  joint:NAME.pivot=X,Y,Z      in the world, as hkx info prints it
  joint:NAME.angle=LOW,HIGH   in degrees; also .twist, .cone and .plane
  shape:NAME.surface  .filter  .radius

NAME is a number or a name that hkx info prints, and * in it stands for any text.
In a field, a vector takes 3 or 4 numbers, and 3 keep its w. An angle is in radians, unless it is written like 70deg.
Bytes of an unknown class take an offset and a type, as in root.@0x18:u16.

For several files, a folder or a game, OUT is a folder that gets only the files that changed.
Each file gets the assignments that name something in it.`,
		Example: `  hkx set car.hkx body:door_left.mass=40 "body:*.friction=0.8" -o new/car.hkx
  hkx set car.hkx joint:hinge_left.angle=-90,0 shape:hull_1.surface=5 -o new/car.hkx
  hkx set car.hkx "root.@0x10.rigidBodies[1].motion.linearVelocity=0,0,2" -o new/car.hkx`,
		Args: needs("a FILE", "a PATH=VALUE..."),
		RunE: func(command *cobra.Command, args []string) error {
			paths := a.leadingPaths(args)
			assignments := args[len(paths):]
			chosen, err := a.selected(paths)
			if err != nil {
				return err
			}
			if !a.meansOneFile(chosen) {
				return a.setMany(command.Context(), chosen, assignments)
			}
			set := func(f *hkxkit.File) (*hkxkit.File, hkxkit.Report, error) { return f.Set(assignments...) }
			return a.editOne(chosen.files[0], set, a.finishSet)
		},
	}
	a.outputFlags(command, "the file to write, or for many files the folder (`OUT`)")
	return command
}

// setMany warns of an assignment that named nothing in any file while others did, since that is likely a slip.
func (a *app) setMany(ctx context.Context, chosen selection, assignments []string) error {
	var lock sync.Mutex
	idle := slices.Clone(assignments)
	err := a.editMany(ctx, chosen, func(f *hkxkit.File) (*hkxkit.File, hkxkit.Report, error) {
		edited, report, err := f.SetMatching(assignments...)
		if err == nil {
			lock.Lock()
			defer lock.Unlock()
			idle = slices.DeleteFunc(idle, func(assignment string) bool { return !slices.Contains(report.Unmatched, assignment) })
		}
		return edited, report, err
	})
	if err != nil || len(idle) == len(assignments) {
		return err
	}
	for _, assignment := range idle {
		a.warn(assignment, "it matches nothing in any file; hkx info shows a file's names")
	}
	return nil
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
