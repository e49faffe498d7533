package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode"
	"unicode/utf16"

	"github.com/hkxkit/hkxkit/internal/base/words"
)

// say prints one line to standard error.
func (a *app) say(format string, args ...any) {
	a.term.say(words.Printable(withFlags(fmt.Sprintf(format, args...))))
}

// print prints one line of a result.
func (a *app) print(format string, args ...any) {
	fmt.Fprintln(a.term, words.Printable(fmt.Sprintf(format, args...)))
}

// warn prints warnings about a file, and keeps them for the report.
func (a *app) warn(path string, warnings ...string) {
	for _, warning := range warnings {
		a.say("warning: %s: %s", path, warning)
		a.warnings = append(a.warnings, withFlags(warning))
		a.warned = true
	}
}

// checkStrict fails once there has been a warning under --strict. Commands call it before they write.
func (a *app) checkStrict() error {
	if a.strict && a.warned {
		return errors.New("failed, because --strict makes a warning a failure")
	}
	return nil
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
	fmt.Fprintf(a.term, "%s\n", escapeControls(data))
	return nil
}

// escapeControls escapes what JSON allows in a string but a terminal could obey.
func escapeControls(data []byte) []byte {
	var escaped bytes.Buffer
	for _, r := range string(data) {
		if r == '\n' || unicode.IsGraphic(r) {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.Bytes()
}
