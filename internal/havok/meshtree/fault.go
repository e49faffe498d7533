package meshtree

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// The rules that a Fault can name.
const (
	RuleContainment  = "containment"
	RuleReachability = "reachability"
	RuleKeys         = "keys"
	RuleTables       = "tables"
)

// Fault is one kind of problem in a tree. Its message gives the first place, and how many there are.
type Fault struct {
	Rule, Message string
	Box           geom.Box // around the first place; empty when there is none
}

// faultList keeps the first fault of each kind, and counts the rest.
type faultList struct {
	kinds  map[string]int // by format string, the index of the fault
	faults []Fault
	counts []int
}

func (l *faultList) add(rule string, place Domain, format string, args ...any) {
	if i, ok := l.kinds[format]; ok {
		l.counts[i]++
		return
	}
	if l.kinds == nil {
		l.kinds = map[string]int{}
	}
	if !place.finite() {
		place = emptyDomain
	}
	l.kinds[format] = len(l.faults)
	l.faults = append(l.faults, Fault{rule, fmt.Sprintf(format, args...), place.Box()})
	l.counts = append(l.counts, 1)
}

func (l *faultList) finish() []Fault {
	for i, count := range l.counts {
		if count > 1 {
			l.faults[i].Message += fmt.Sprintf(" (the first of %d)", count)
		}
	}
	return l.faults
}
