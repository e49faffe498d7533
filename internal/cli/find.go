package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

func (a *app) findCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "find DIR|GAME [CONDITION...]",
		Short: "List the collision files of a game or a folder that meet conditions",
		Long: `List the collision files of a game, a .fat or a folder that meet all the conditions, one a line.
With --json, each has its facts. This is also how to find a donor for hkx build.

  name=*bench*          the file's name; with a slash, its whole path, where ** is any folders
  kind=vehicle          vehicle, rigid, static, breakable, ragdoll, kinematic, facade
  motion=dynamic        of any body: static, keyframed or dynamic
  bodies=1              also joints, and shapes
  "mass>100"            of all dynamic bodies, in kilograms
  "triangles>5000"      of all meshes
  "size>10"             the longest side, in metres
  surface=12            on any face
  class=hkpListShape    of any object
  "faults>0"            what hkx verify finds
  archive=patch*        the .fat that it comes from
  game=wd1              wd1, wd2 or legion

The signs are = != < <= > >=. A condition with < or > needs quotes, or the shell takes it for itself.`,
		Example: `  hkx find "D:\Games\Watch_Dogs" --names lists name=*bench*
  hkx find "D:\Games\Watch_Dogs" motion=dynamic bodies=1 "mass<20"`,
		Args: needs("a DIR or a GAME..."),
		RunE: func(command *cobra.Command, args []string) error { return a.find(command.Context(), args[0], args[1:]) },
	}
}

type findReport struct {
	Files    []foundFile          `json:"files"`
	Errors   []string             `json:"errors"`
	Warnings []hkxkit.FileWarning `json:"warnings"`
}

type foundFile struct {
	File string `json:"file"`
	Name string `json:"name"`
	hkxkit.Facts
}

func (a *app) find(ctx context.Context, place string, texts []string) error {
	conditions, err := hkxkit.ParseConditions(texts...)
	if err != nil {
		return err
	}
	chosen, err := a.selected([]string{place})
	if err != nil {
		return err
	}
	open := a.openAll
	if chosen.single {
		open = func(selection) (*hkxkit.Folder, error) { return a.opener.OpenFolder(chosen.files[0]) }
	}
	folder, err := open(chosen)
	if err != nil {
		return err
	}
	defer collectLazily()()
	matches, summary, err := folder.Find(ctx, conditions, hkxkit.FindOptions{Facts: a.json})
	met := a.summarise(summary)
	if err != nil {
		return err
	}
	if len(matches) == 0 {
		a.sayNoMatch(folder, summary.Done)
	}
	result := findReport{Files: []foundFile{}, Errors: met.errors, Warnings: met.warnings}
	for _, match := range matches {
		if match.Facts != nil {
			result.Files = append(result.Files, foundFile{File: match.Path, Name: match.Name, Facts: *match.Facts})
		}
	}
	err = a.report(result, func() {
		lines := bufio.NewWriter(a.term)
		defer lines.Flush()
		for _, match := range matches {
			fmt.Fprintln(lines, words.Printable(match.Path))
		}
	})
	return cmp.Or(err, failedIf(len(result.Errors)))
}

func (a *app) sayNoMatch(folder *hkxkit.Folder, tried int) {
	a.say("no match among %s", words.Count(tried, "Havok file"))
	if folder.Game() != "" && len(a.openOptions.Names) == 0 {
		a.say("a game's archives hold no names; to find files by name, give a list of its paths with --names")
	}
}
