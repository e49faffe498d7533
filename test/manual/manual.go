// Package manual lets tests follow the README and the docs as a reader would.
package manual

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var (
	shellBlock = regexp.MustCompile("(?s)```(sh|console)\n(.*?)```")
	command    = regexp.MustCompile(`^(?:\$ )?(?:hkx|go run \./cmd/hkx) ([^#]*)`)
	// Measured values differ in their last digits between processors, and slashes between systems.
	variable = regexp.MustCompile(`\d[\d.]* m?m\b|[/\\]`)
)

// Follow runs the hkx commands in a page's sh and console blocks, in order. Each must succeed, and in a console block it
// must print the lines that follow it. A line of three dots stands for any others.
func Follow(tb testing.TB, page string, hkx func(args ...string) (printed string, err error)) {
	tb.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		tb.Fatal(err)
	}
	ran, printed := 0, ""
	for _, block := range shellBlock.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r", ""), -1) {
		for line := range strings.Lines(block[2]) {
			if m := command.FindStringSubmatch(line); m != nil {
				if printed, err = hkx(strings.Fields(strings.ReplaceAll(m[1], `"`, ""))...); err != nil {
					tb.Fatalf("%s: %s%v\n%s", page, line, err, printed)
				}
				ran++
			} else if block[1] == "console" && strings.TrimSpace(line) != "..." && !strings.Contains(variable.ReplaceAllString(printed, "#"), variable.ReplaceAllString(line, "#")) {
				tb.Errorf("%s shows the line\n%sbut the command printed\n%s", page, line, printed)
			}
		}
	}
	if ran == 0 {
		tb.Errorf("%s has no command to run", page)
	}
}
