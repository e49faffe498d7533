// Package cli is the command line: one file for each command, and no logic of its own.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/base/output"
)

// release is set by the linker in a release archive.
var release string

// version names the release, or else the commit that the program was built from.
func version() string {
	if build, ok := debug.ReadBuildInfo(); release == "" && ok && strings.HasPrefix(build.Main.Version, "v") {
		return build.Main.Version
	}
	return cmp.Or(release, "development")
}

// The exit statuses.
const (
	exitFailed = 1
	exitUsage  = 2
	exitFound  = 3 // verify found a fault, or diff a difference
)

// status ends a command whose messages have been printed.
type status int

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// usageError is a mistake in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Console is what the program talks to.
type Console struct {
	In       io.Reader
	Out, Err io.Writer
	// Fleeting is set when the window closes with the program, as after a double-click or a drop on Windows.
	Fleeting bool
}

// Main runs the program and exits.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	go func() {
		// Folders and the viewer stop by themselves. Anything else is cut short, without leaving a part of a file.
		<-ctx.Done()
		stop()
		time.Sleep(time.Second)
		output.Abandon()
		fmt.Fprintln(os.Stderr, "interrupted")
		os.Exit(exitFailed)
	}()
	os.Exit(Run(ctx, os.Args[1:], Console{os.Stdin, os.Stdout, os.Stderr, mousetrap.StartedByExplorer()}))
}

// Run runs one command line, and returns its exit status.
func Run(ctx context.Context, args []string, console Console) int {
	a := &app{Console: console}
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...))
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		err = a.checkStrict()
	}
	code := a.explain(command, err)
	if console.Fleeting && (code != 0 || len(args) == 0) {
		fmt.Fprint(console.Err, "\nPress Enter to close this window.")
		_, _ = bufio.NewReader(console.In).ReadString('\n') // any answer will do
	}
	return code
}

func (a *app) explain(command *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[status](err); ok {
		return int(code)
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	a.say("%v", err)
	// Cobra's own complaints all come before a command starts.
	if _, ok := errors.AsType[usageError](err); ok || !a.started {
		a.say("Usage: %s. See %s --help.", strings.TrimSuffix(command.UseLine(), " [flags]"), command.CommandPath())
		return exitUsage
	}
	return exitFailed
}

func (a *app) rootCommand() *cobra.Command {
	// With its help text set, cobra refuses to run when a file is dropped on the program.
	cobra.MousetrapHelpText, cobra.EnableCommandSorting = "", false
	view := a.viewCommand()
	root := &cobra.Command{
		Use:   "hkx FILE|DIR",
		Short: "Open, show, export, edit and rebuild Watch Dogs collision files",
		Long: `Open, show, export, edit and rebuild the Havok collision files of Watch Dogs, Watch Dogs 2 and Legion.

Given only a file or a folder, hkx shows it in the browser, so you can drop one on the program.`,
		Example: `  hkx car.hkx
  hkx export car.hkx -o car.glb
  hkx inject car.hkx car.glb -o new/car.hkx`,
		Version:       version(),
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		PersistentPreRunE: a.start,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return command.Help()
			}
			if err := checkNotACommand(command, args); err != nil {
				return err
			}
			return view.RunE(command, args)
		},
	}
	root.Flags().AddFlagSet(view.Flags())
	flags := root.PersistentFlags()
	flags.StringArrayVar(&a.types, "types", nil, "a type compendium, or a folder to find it in (`FILE|DIR`; can repeat)")
	flags.BoolVar(&a.json, "json", false, "give the report as JSON")
	flags.BoolVar(&a.strict, "strict", false, "make a warning a failure")
	root.AddCommand(a.infoCommand(), a.exportCommand(), a.verifyCommand(), a.repairCommand(), a.injectCommand(), a.buildCommand(), view)
	root.AddCommand(a.dumpCommand(), a.setCommand(), a.diffCommand())
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	return root
}

// checkNotACommand tells a mistyped command from a file to view.
func checkNotACommand(root *cobra.Command, args []string) error {
	_, err := os.Stat(localPath(args[0]))
	switch near := root.SuggestionsFor(args[0]); {
	case err != nil && len(near) > 0:
		return usagef("%q is no command or file; did you mean %s?", args[0], near[0])
	case err != nil && !strings.ContainsAny(args[0], `./\*?`):
		return usagef("%q is no command or file", args[0])
	case len(args) > 1:
		return usagef("hkx shows one file or folder at a time, and was given %d", len(args))
	}
	return nil
}

// needs returns a check for the arguments that a command names. A last name that ends in "..." can repeat.
func needs(names ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return usagef("%s needs %s", command.CommandPath(), strings.TrimSuffix(names[len(args)], "..."))
		}
		if len(args) > len(names) && !strings.HasSuffix(names[len(names)-1], "...") {
			return usagef("%s was given %q too many; put a path with spaces in quotes", command.CommandPath(), args[len(names)])
		}
		return nil
	}
}
