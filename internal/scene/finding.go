package scene

import "github.com/hkxkit/hkxkit/internal/geom"

// Finding is one broken rule.
type Finding struct {
	Rule    string
	Subject string // the name of the node at fault, or "file"
	Message string
	Shapes  []int    // the numbers of the shapes at or below the fault
	Box     geom.Box // where in the world; empty when the fault has no place
	// Places holds a box in the world for each triangle or part at fault. Box is the first.
	Places []geom.Box
	// Tolerated is set where files that games run have the same flaw, and it leaves no hole. We still never write it.
	Tolerated bool
}

// TreeBox is one node of a search tree, as the engine decodes it.
type TreeBox struct {
	Box   geom.Box
	Depth int
}

// Tree is the search tree of one placed mesh or compound.
type Tree struct {
	Node  string      // the name of the node that owns it
	World geom.Affine // from the boxes' space to the world
	Boxes []TreeBox
}

// String names the shape and the rule, and says what is wrong.
func (f Finding) String() string { return f.Subject + ": " + f.Rule + ": " + f.Message }
