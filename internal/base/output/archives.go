package output

import (
	"path/filepath"
	"regexp"
	"strings"
)

var gameArchive = regexp.MustCompile(`(?i)^` +
	`(patch[12]?|common|commonengine|installpackage|shaders|shadersobj|sound|videos|windy_city|san_francisco|london|dlc_[a-z]+)` +
	`(_(cache|preload|hires|sound|patch|english|french|german|italian|spanish|brazilian|russian|japanese|mexican))*` +
	`\.(fat|dat)$`)

// IsGameArchive reports whether a path has the name of one of the games' own archives. Mods begin at patch3.
func IsGameArchive(path string) bool {
	// Windows drops dots and spaces from the end of a name.
	return gameArchive.MatchString(strings.TrimRight(filepath.Base(path), ". "))
}
