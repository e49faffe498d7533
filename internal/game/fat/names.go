package fat

import (
	"regexp"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
)

var deviceName = regexp.MustCompile(`^(?i:con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\.|$)`)

// IsPortable reports whether a path with slashes means a plain file inside a folder on every system. On Windows, a
// colon would lead to another drive, and dots and spaces at the end of a step would be dropped.
func IsPortable(name string) bool {
	for step := range strings.SplitSeq(name, "/") {
		if step == "" || strings.TrimRight(step, ". ") != step || deviceName.MatchString(step) {
			return false
		}
	}
	return !strings.ContainsAny(name, `<>:"|?*\`) && words.Printable(name) == name
}
