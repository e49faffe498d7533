package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"unicode"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// app is what the commands share: the console, the common flags, and the warnings so far.
type app struct {
	Console
	types        []string
	json, strict bool
	out          string
	force        bool

	started bool
	finder  *compendium.Finder

	mu        sync.Mutex
	warnings  []string // kept for JSON reports, except in folders
	warned    bool
	announced map[string]bool // compendiums
	clearLine func()          // takes the progress bar off the screen
}

func (a *app) start(command *cobra.Command, _ []string) error {
	a.started, a.out, a.warnings = true, localPath(a.out), []string{}
	if command.Flags().Lookup("output") != nil && a.out == "" {
		return usagef("%s needs -o with the name of the output", command.CommandPath())
	}
	for i, path := range a.types {
		a.types[i] = localPath(path)
	}
	a.useFolder("")
	return a.finder.Check()
}

// useFolder lets the search for compendiums look in the folder that is being processed.
func (a *app) useFolder(dir string) { a.finder = compendium.NewFinder(a.types, dir) }

// outputFlags adds -o and --force.
func (a *app) outputFlags(command *cobra.Command, what string) {
	command.Flags().StringVarP(&a.out, "output", "o", "", what)
	command.Flags().BoolVar(&a.force, "force", false, "replace an existing output (never an input)")
}

func (a *app) policy(inputs ...string) output.Policy {
	return output.Policy{Force: a.force, Inputs: append(inputs, a.types...)}
}

// say prints one line to standard error.
func (a *app) say(format string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.clearLine != nil {
		a.clearLine()
	}
	io.WriteString(a.Err, words.Printable(fmt.Sprintf(format, args...))+"\n") //nolint:errcheck // there is nowhere else to report to
}

// print prints one line of a result.
func (a *app) print(format string, args ...any) {
	fmt.Fprintln(a.Out, words.Printable(fmt.Sprintf(format, args...)))
}

// warn prints warnings about a file, and keeps them for the report.
func (a *app) warn(path string, warnings ...string) {
	a.warnOnly(path, warnings...)
	a.warnings = append(a.warnings, warnings...)
}

// warnOnly is warn for the workers of a folder: it is safe from many goroutines, and keeps nothing.
func (a *app) warnOnly(path string, warnings ...string) {
	for _, warning := range warnings {
		a.say("warning: %s: %s", path, warning)
		a.mu.Lock()
		a.warned = true
		a.mu.Unlock()
	}
}

// checkStrict fails once there has been a warning under --strict. Commands call it before they write.
func (a *app) checkStrict() error {
	if a.strict && a.warned {
		return fmt.Errorf("failed, because --strict makes a warning a failure")
	}
	return nil
}

// open reads a file, and reports its compendium and its warnings.
func (a *app) open(path string) (*document.Document, error) {
	d, err := document.Open(path, a.finder)
	if err != nil {
		return nil, err
	}
	a.announce(d)
	a.warn(path, d.Warnings...)
	return d, nil
}

// announce says, once a run, where a compendium was found.
func (a *app) announce(d *document.Document) {
	if d.Types.Path == "" {
		return
	}
	a.mu.Lock()
	known := a.announced[d.Types.Path]
	if a.announced == nil {
		a.announced = map[string]bool{}
	}
	a.announced[d.Types.Path] = true
	a.mu.Unlock()
	if !known {
		a.say("using the compendium %s", d.Types.Path)
	}
	if !known && d.Types.Hint != "" {
		a.say("%s", d.Types.Hint)
	}
}

// report prints a result: as JSON with --json, and otherwise by calling text.
func (a *app) report(result any, text func()) error {
	if !a.json {
		text()
		return nil
	}
	data, err := json.MarshalIndent(result, "", "  ")
	if err != nil {
		return err
	}
	_, err = a.Out.Write(append(escapeControls(data), '\n'))
	return err
}

// escapeControls escapes what JSON allows in a string but a terminal could obey.
func escapeControls(data []byte) []byte {
	risky := func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }
	if !bytes.ContainsFunc(data, risky) {
		return data
	}
	var escaped []byte
	for _, r := range string(data) {
		if !risky(r) {
			escaped = append(escaped, string(r)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped
}
