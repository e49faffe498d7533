package scene

import (
	"regexp"
	"strings"
)

// Pattern is a name that a user gave for bodies, joints or shapes. It ignores letter case, * stands for any text, and ? for
// any one letter. Every other character is itself, since names from files hold brackets and slashes.
type Pattern struct {
	Text       string
	expression *regexp.Regexp
}

// NewPattern reads a name or a pattern.
func NewPattern(text string) Pattern {
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(text, "?"))
	wild := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(quoted)
	return Pattern{Text: text, expression: regexp.MustCompile("(?is)^" + wild + "$")}
}

// IsWild reports whether the pattern can stand for several names.
func (p Pattern) IsWild() bool { return strings.ContainsAny(p.Text, "*?") }

var numberedName = regexp.MustCompile(`^[a-z]+_\d+`)

// MatchesNode reports whether the pattern fits a name made by NodeName, with or without its label.
func (p Pattern) MatchesNode(name string) bool {
	return p.expression.MatchString(name) || p.expression.MatchString(numberedName.FindString(name))
}

// MatchesLabel reports whether the pattern fits a name as the file has it.
func (p Pattern) MatchesLabel(label string) bool {
	return label != "" && p.expression.MatchString(label)
}
