// Package cli is the command line: one file for each command, which turns flags into a call of the library, and its result into text or JSON.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/output"
)

// The exit statuses.
const (
	exitFailed = 1
	exitUsage  = 2
	exitFound  = 3 // verify found a fault, or diff a difference
)

// status ends a command whose messages have been printed.
type status int

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// usagef returns the error for a mistake in the command line.
func usagef(format string, args ...any) error {
	return fault.Errorf(hkxkit.ErrBadOption, format, args...)
}

// Main runs the program and exits.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		// Most work stops by itself. Anything else is cut short, without leaving a part of a file.
		<-ctx.Done()
		time.Sleep(time.Second)
		output.Abandon()
		stop()
		fmt.Fprintln(os.Stderr, "interrupted")
		os.Exit(exitFailed)
	}()
	console := Console{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, OwnWindow: mousetrap.StartedByExplorer(), Games: hkxkit.InstalledGames}
	os.Exit(Run(ctx, os.Args[1:], console))
}

// Run runs one command line, and returns its exit status.
func Run(ctx context.Context, args []string, console Console) int {
	a := &app{term: &terminal{console: console}}
	root := a.rootCommand()
	root.SetIn(console.In)
	root.SetOut(a.term)
	root.SetErr(console.Err)
	root.SetArgs(withWindowsHelp(args))
	command, err := root.ExecuteContextC(ctx)
	if err != nil {
		err = cmp.Or(swallowedArguments(args), err)
	} else {
		err = a.checkStrict()
	}
	if lost := a.term.finish(); lost != nil {
		a.started = true
		err = fmt.Errorf("the report can't be written: %w; check the place that it is sent to", fault.Cause(lost))
	}
	code := a.explain(command, err)
	if console.OwnWindow && (code != 0 || len(args) == 0 && ctx.Err() == nil) {
		fmt.Fprint(console.Err, "\nPress Enter to close this window.")
		_, _ = bufio.NewReader(console.In).ReadString('\n') // any answer will do
	}
	return code
}

// withWindowsHelp takes /? as Windows' own commands do. Its result is never nil, which cobra would replace by os.Args.
func withWindowsHelp(args []string) []string {
	result := make([]string, len(args))
	for i, arg := range args {
		result[i] = arg
		if arg == "/?" {
			result[i] = "--help"
		}
	}
	return result
}

// explain prints an error, and returns the exit status.
func (a *app) explain(command *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	if code, explained := errors.AsType[status](err); explained {
		return int(code)
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	a.say("%v", err)
	// Cobra's own complaints all come before a command starts.
	if errors.Is(err, hkxkit.ErrBadOption) || !a.started {
		a.say("Usage: %s. See %s --help.", strings.TrimSuffix(command.UseLine(), " [flags]"), command.CommandPath())
		return exitUsage
	}
	return exitFailed
}
