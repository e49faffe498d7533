package fat

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var deviceName = regexp.MustCompile(`^(?i:con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$)$`)

// IsPortable reports whether a path with slashes means a plain file inside a folder on every system. On Windows, a
// colon would lead to another drive, and dots and spaces at the end of a step would be dropped.
func IsPortable(name string) bool {
	const longestDevice = len("conout$")
	for step := range strings.SplitSeq(name, "/") {
		if step == "" || strings.TrimRight(step, ". ") != step {
			return false
		}
		stem, _, _ := strings.Cut(step, ".")
		stem = strings.TrimRight(stem, " ")
		if len(stem) <= longestDevice && deviceName.MatchString(stem) {
			return false
		}
	}
	return utf8.ValidString(name) && !strings.ContainsAny(name, `<>:"|?*\`) && !strings.ContainsFunc(name, unicode.IsControl)
}
