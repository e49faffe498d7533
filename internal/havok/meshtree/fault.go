package meshtree

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Fault is one kind of problem in a tree. Its message gives the first place, and how many there are.
type Fault struct {
	Rule, Message string
	Box           geom.Box   // around the first place; empty when there is none
	Places        []geom.Box // around each place that has a box
	Tolerated     bool       // files that games run have the same problem, and it leaves no hole
}

// faultList gathers problems by kind.
type faultList struct {
	kinds  map[string]int // by format string, the index of the fault
	faults []Fault
	counts []int
}

// add records a problem, and returns the fault that stands for its kind.
func (l *faultList) add(rule string, place Domain, format string, args ...any) *Fault {
	if !place.finite() {
		place = emptyDomain
	}
	index, known := l.kinds[format]
	if !known {
		if l.kinds == nil {
			l.kinds = map[string]int{}
		}
		index = len(l.faults)
		l.kinds[format] = index
		l.faults = append(l.faults, Fault{Rule: rule, Message: fmt.Sprintf(format, args...), Box: place.Box()})
		l.counts = append(l.counts, 0)
	}
	l.counts[index]++
	fault := &l.faults[index]
	if place != emptyDomain {
		fault.Places = append(fault.Places, place.Box())
	}
	return fault
}

func (l *faultList) tolerate(rule string, place Domain, format string, args ...any) {
	fault := l.add(rule, place, format, args...)
	fault.Tolerated = true
}

func (l *faultList) finish() []Fault {
	for i, count := range l.counts {
		if count > 1 {
			l.faults[i].Message += fmt.Sprintf(" (the first of %d)", count)
		}
	}
	return l.faults
}
