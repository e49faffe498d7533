package layout

import (
	"regexp"
	"slices"
)

// A release is ten times a version's first number, plus its second: 55 for Havok 5.5, and 20141 for 2014.1.
type release int

var versionNumbers = regexp.MustCompile(`^(?:hk_|Havok-)(\d{1,4})\.(\d)|^(20\d\d)0(\d)\d\d$`)

// releaseOf reads a packfile's or a tagfile's version string.
func releaseOf(version string) (release, bool) {
	m := versionNumbers.FindStringSubmatch(version)
	if m == nil {
		return 0, false
	}
	return release(10*number(m[1]+m[3], 10) + number(m[2]+m[4], 10)), true
}

// change is a class file that holds for every release before one.
type change struct {
	before release
	file   string
}

// filesOf returns the files of the changes that hold for the release, in their order.
func (r release) filesOf(changes ...change) []string {
	var names []string
	for _, c := range changes {
		if r < c.before {
			names = append(names, c.file)
		}
	}
	return names
}

// filesFor returns the class files of a version. A later file replaces the classes of an earlier one.
func filesFor(version string) []string {
	r, known := releaseOf(version)
	if !known || r.physicsFiles() == nil {
		return nil
	}
	return slices.Concat(r.physicsFiles(), r.animationFiles())
}

func (r release) physicsFiles() []string {
	physics := []string{"common", "trees", "hkp", "hknp", "constraints"}
	switch {
	case r < 60:
		return []string{"common", "6", "5"}
	case r < 70:
		return []string{"common", "6"}
	case r < 20100:
		return []string{"common", "7"}
	case r < 20110:
		return append(physics, "2011", "2010")
	case r < 20120:
		return append(physics, "2011")
	case r < 20142:
		return physics
	case r < 20150:
		return append(physics, "2014.2")
	case r == 20151:
		return append(physics, "2014.2", "2015.1")
	case r == 20172:
		return append(physics, "2014.2", "2015.1", "2017.2")
	}
	return nil
}

func (r release) animationFiles() []string {
	return append([]string{"animation/2014"}, r.filesOf(
		change{before: 20120, file: "animation/2011"},
		change{before: 20110, file: "animation/2010"},
		change{before: 70, file: "animation/6"},
		change{before: 60, file: "animation/5.5"},
		change{before: 55, file: "animation/5.0"},
	)...)
}
