// Package decompose covers a mesh with a few convex hulls.
//
// It cuts the mesh with planes for as long as that shrinks the hulls around the pieces, into more pieces than it may keep,
// and then joins those that lose least by it. It only ever measures hulls, so the mesh need not enclose anything.
package decompose

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/mass"
)

// Lengths are parts of the model's diagonal.
const (
	// convexWithin is the depth of a dent that is not worth another hull.
	convexWithin = 1e-3
	// flatThickness is the thickness of the hull around a flat piece.
	flatThickness = 2e-3
	// skin is added around each hull when it is measured, so that flat pieces count by their area.
	skin = 2e-4
	// cutWithin is how near to a cut a vertex is taken to lie on it.
	cutWithin = 2e-5
	// leastGain is the part of the hulls' summed volume that one more hull must save.
	leastGain = 0.002
)

// model is what all pieces of one mesh share.
type model struct {
	size      float64
	tolerance float64
	solid     *solid
	closed    bool
}

// isWorthAHull reports whether saving a volume, of a total for all hulls, justifies one more hull.
func (m *model) isWorthAHull(saved, total float64) bool {
	return saved > leastGain*total+skin*skin*m.size*m.size*m.size
}

// Convex returns at most maxHulls hulls that hold every triangle of m and what the triangles enclose.
// A convex mesh gets its own hull; otherwise no hull has more than 64 vertices. The hulls' Source means nothing.
func Convex(m geom.Mesh, maxHulls int) ([]*hull.Hull, error) {
	if maxHulls < 1 {
		return nil, fmt.Errorf("a model can't be covered with %d hulls; allow at least 1", maxHulls)
	}
	if len(m.Triangles) == 0 {
		return nil, errors.New("the model has no faces to cover with hulls; give it some, or make it a single hull")
	}
	m = m.Welded()
	size := m.Bounds().Diagonal()
	whole, err := hull.Of(hull.Thicken(m.Vertices, flatThickness*size))
	if err != nil {
		return nil, err
	}
	if size == 0 {
		return []*hull.Hull{whole}, nil
	}
	m = outward(m)
	shared := &model{size: size, tolerance: max(cutWithin*size, 3*hull.Rounding(m.Vertices)), solid: newSolid(m), closed: m.Closed()}
	if shared.isConvex(whole) {
		return []*hull.Hull{whole}, nil
	}
	pieces := divide(shared.newPiece(m, nil), maxHulls+maxHulls/2)

	groups := shared.merge(pieces, maxHulls)
	hulls, errs := make([]*hull.Hull, len(groups)), make([]error, len(groups))
	inParallel(len(groups), func(i int) { hulls[i], errs[i] = enclose(groups[i].points(), flatThickness*size) })
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return hulls, nil
}

// isConvex reports whether the mesh lies on its hull, and mostly surrounds it: a crate without a floor does, and a folded sheet doesn't.
func (m *model) isConvex(whole *hull.Hull) bool {
	// A thin plate has no deep dents, whatever its outline.
	dent := min(convexWithin*m.size, stoutness(whole.Mesh())/20)
	return m.solid.winding(mass.OfHull(whole, 0).Center) > 0.5 && whole.Depth(m.solid.mesh) <= dent
}

// divide makes the most promising cut, again and again, until there are enough pieces or no cut helps.
func divide(root *piece, most int) []*piece {
	pieces, cuts := []*piece{root}, []*cut{nil}
	for len(pieces) < most {
		best, total := 0, 0.0
		for i, p := range pieces {
			if cuts[i] == nil {
				cuts[i] = p.chooseCut()
			}
			if total += p.cost; cuts[i].promise > cuts[best].promise {
				best = i
			}
		}
		if !root.isWorthAHull(cuts[best].promise, total) {
			break
		}
		pieces = slices.Replace(pieces, best, best+1, cuts[best].halves[:]...)
		cuts = slices.Replace(cuts, best, best+1, nil, nil)
	}
	return pieces
}
