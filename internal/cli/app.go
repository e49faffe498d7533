package cli

import (
	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/progress"
)

// app is what the commands share: the terminal, the common flags, and the warnings so far.
type app struct {
	term         *terminal
	openOptions  hkxkit.OpenOptions
	json, strict bool
	out          string
	force        bool

	started   bool
	opener    *hkxkit.Opener
	announced int      // how many of the opener's compendiums
	warnings  []string // for the JSON report
	warned    bool
}

func (a *app) start(command *cobra.Command, _ []string) (err error) {
	a.started = true
	a.warnings = []string{}
	// Only Windows would refuse the quote in such a name by itself.
	if err := swallowedArguments([]string{a.out}); err != nil {
		return err
	}
	a.out = localPath(a.out)
	if command.Flags().Lookup("output") != nil && a.out == "" {
		return usagef("%s needs -o with the name of the output", command.CommandPath())
	}
	if err := refuseZeros(command); err != nil {
		return err
	}
	for i, path := range a.openOptions.Types {
		a.openOptions.Types[i] = localPath(path)
	}
	for i, path := range a.openOptions.Names {
		a.openOptions.Names[i] = localPath(path)
	}
	ctx := a.term.showProgress(command.Context())
	command.SetContext(ctx)
	a.openOptions.Progress = func(now hkxkit.Progress) { progress.Report(ctx, now.Stage, now.Done, now.Total) }
	a.opener, err = hkxkit.NewOpener(a.openOptions)
	return err
}

// outputFlags adds -o and --force.
func (a *app) outputFlags(command *cobra.Command, what string) {
	command.Flags().StringVarP(&a.out, "output", "o", "", what)
	command.Flags().BoolVar(&a.force, "force", false, "replace an existing output (never an input)")
}

func (a *app) saveOptions() hkxkit.SaveOptions { return hkxkit.SaveOptions{Overwrite: a.force} }

// open reads a file, and reports its compendium and its warnings.
func (a *app) open(path string) (*hkxkit.File, error) {
	f, err := a.opener.Open(path)
	if err != nil {
		return nil, err
	}
	a.announceCompendiums()
	a.warn(path, f.Warnings()...)
	return f, nil
}

// announceCompendiums says, once for each, where compendiums were found.
func (a *app) announceCompendiums() {
	used := a.opener.Compendiums()
	for _, c := range used[a.announced:] {
		a.announce(c)
	}
	a.announced = len(used)
}

func (a *app) announce(c hkxkit.Compendium) {
	a.say("using the compendium %s", c.Path)
	if c.Searched {
		a.say(`to skip the search next time, pass --types "%s" or set %s to that path`, c.Path, hkxkit.TypesVariable)
	}
}
