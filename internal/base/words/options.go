package words

import (
	"regexp"
	"strings"
)

var (
	mentionedOption = regexp.MustCompile(`\b[Tt]he option ([A-Z][A-Za-z]*)(?:=(\S+))?`)
	wordBoundary    = regexp.MustCompile(`([a-z])([A-Z])`)
)

// RenameOptions rewrites each "the option Name" and "the option Name=value" of a message, for a front that spells them otherwise.
func RenameOptions(message string, spell func(option, value string) string) string {
	return mentionedOption.ReplaceAllStringFunc(message, func(mention string) string {
		parts := mentionedOption.FindStringSubmatch(mention)
		return spell(parts[1], parts[2])
	})
}

// LowerCase returns a name such as MaxHulls in lower case, with a separator between its words.
func LowerCase(name, separator string) string {
	return strings.ToLower(wordBoundary.ReplaceAllString(name, "${1}"+separator+"${2}"))
}
