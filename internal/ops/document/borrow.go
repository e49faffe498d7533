package document

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// Loan is a class that an edit took from another file.
type Loan struct {
	Class  string
	Lender input.File
}

// allowBorrowing lets an edit of a draft take the classes that it lacks from other files.
func (d *Document) allowBorrowing() {
	if d.Types.Source == InferredTypes || d.finder == nil {
		return
	}
	d.File.Graph.Borrow = func(class string, needs object.Needs) object.Value {
		// What a compendium lacks, no file of that game has.
		if d.Types.Source == CompendiumTypes && d.File.Graph.Class(class) == nil {
			return object.Value{}
		}
		for lender := range d.finder.Lenders(d.Source, d.File.Version, class, needs(object.Value{}) == nil) {
			example := firstOfClass(lender.File.Graph, class)
			if d.borrowFrom(lender, needs(example)) {
				d.Types.Loans = append(d.Types.Loans, Loan{Class: class, Lender: lender.Source})
				return example
			}
		}
		return object.Value{}
	}
}

func (d *Document) borrowFrom(lender compendium.Lender, classes []string) bool {
	ours := d.File
	theirs := lender.File
	switch {
	case classes == nil || len(theirs.Graph.Problems) > 0:
		return false
	case ours.Packfile != nil && theirs.Packfile != nil:
		return ours.Packfile.Borrow(theirs.Packfile, classes)
	case ours.Tagfile != nil && theirs.Tagfile != nil:
		return ours.Tagfile.Borrow(theirs.Tagfile, lender.Description, classes)
	}
	return false
}

func firstOfClass(graph *object.Graph, class string) object.Value {
	for _, it := range graph.Items {
		if it.Role == object.Object && it.Type.Name == class {
			return it.Value()
		}
	}
	return object.Value{}
}

// loansUsedIn returns those of a draft's loans that the edit's result has an object of. An edit may ask, and then choose otherwise.
func (d *Document) loansUsedIn(result *Document) []Loan {
	return slices.DeleteFunc(slices.Clone(d.Types.Loans), func(loan Loan) bool { return !firstOfClass(result.File.Graph, loan.Class).Valid() })
}
