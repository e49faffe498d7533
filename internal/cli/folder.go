package cli

import (
	"regexp"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

// troubles is what the JSON reports of work on many files share.
type troubles struct {
	errors   []string
	warnings []hkxkit.FileWarning
}

// summarise prints what work on many files met: its compendiums, each kind of warning once, and the files that failed.
func (a *app) summarise(summary hkxkit.Summary) troubles {
	a.announceCompendiums()
	met := troubles{errors: []string{}, warnings: a.warnOfMany(summary.Warnings)}
	if len(summary.Failures) > 0 {
		a.say("%s failed:", words.Count(len(summary.Failures), "file"))
	}
	for _, failure := range summary.Failures {
		a.say("  %v", failure)
		met.errors = append(met.errors, withFlags(failure.Error()))
	}
	return met
}

// particulars are what differs between warnings of one kind: runs of words with a digit in them, such as counts and shapes' names.
var particulars = regexp.MustCompile(`\S*\d\S*(?: \S*\d\S*| and \d+ more)*(?: (?:object|shape)s?\b)?`)

// warnOfMany prints each kind of warning once, with a count and its first example. It returns them all, for the JSON report.
func (a *app) warnOfMany(warnings []hkxkit.FileWarning) []hkxkit.FileWarning {
	all := []hkxkit.FileWarning{}
	var kinds []string
	byKind := map[string][]hkxkit.FileWarning{}
	for _, warning := range warnings {
		warning.Message = withFlags(warning.Message)
		all = append(all, warning)
		kind := particulars.ReplaceAllString(warning.Message, "#")
		if byKind[kind] == nil {
			kinds = append(kinds, kind)
		}
		byKind[kind] = append(byKind[kind], warning)
	}
	for _, kind := range kinds {
		a.warnOfKind(byKind[kind])
	}
	return all
}

func (a *app) warnOfKind(alike []hkxkit.FileWarning) {
	a.warned = true
	files := map[string]bool{}
	for _, warning := range alike {
		files[warning.File] = true
	}
	if len(files) > 1 {
		a.say("warning: %d files, such as %s: %s", len(files), alike[0].File, alike[0].Message)
		return
	}
	for _, warning := range alike {
		a.say("warning: %s: %s", warning.File, warning.Message)
	}
}

// failedIf returns the exit status for a run in which some files failed, whose errors have been printed.
func failedIf(failures int) error {
	if failures > 0 {
		return status(exitFailed)
	}
	return nil
}
