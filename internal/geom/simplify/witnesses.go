package simplify

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// witnessShare is the part of the bound that the points of a quick test may use. The rest is for the points between them.
const witnessShare = 0.92

// quietError is the mean distance to the planes, as a share of the bound, below which a vertex's faces aren't tested.
const quietError = 0.15

// witnesses are points of the source, each kept with a living face that lies within the bound of it. They refuse nearly all
// steps that would break the bound, and leave the few others to history.enforce.
type witnesses struct {
	bound  float64
	points []geom.Vec
	first  []int32 // for each face, a witness, or none
	next   []int32 // for each witness, another of the same face, or none
	moves  []move  // what the last test that passed would change
}

type move struct{ witness, face int32 }

func newWitnesses(s *source, maxError float64) *witnesses {
	w := &witnesses{bound: witnessShare * maxError, first: nones(len(s.labels))}
	listed := make([]bool, len(s.mesh.Vertices))
	add := func(p geom.Vec, face int32) {
		w.points = append(w.points, p)
		w.next = append(w.next, w.first[face])
		w.first[face] = int32(len(w.points) - 1)
	}
	for face, corners := range s.mesh.Triangles {
		for _, v := range corners {
			if !listed[v] {
				listed[v] = true
				add(s.mesh.Vertices[v], int32(face))
			}
		}
		if t := s.index.triangle(int32(face)); t.width() > 2*maxError {
			add(t.center(), int32(face))
		}
	}
	return w
}

func (w *witnesses) near(witness int32, t *triangle) bool {
	return t.distance2(w.points[witness]) <= w.bound*w.bound
}

func (w *witnesses) applyMoves() {
	for _, m := range w.moves {
		w.next[m.witness] = w.first[m.face]
		w.first[m.face] = m.witness
	}
}

// keepsBound reports whether a collapse of the star seems to stay within the bound, in both directions.
func (c *collapser) keepsBound(at geom.Vec) bool {
	if c.witnesses == nil {
		return true
	}
	c.witnesses.moves = c.witnesses.moves[:0]
	for _, f := range c.star.dying {
		if !c.placeWitnesses(f, 0, at) {
			return false
		}
	}
	for i := range c.star.wings {
		if w := &c.star.wings[i]; !c.staysPut(w, at) && !c.placeWitnesses(w.face, i, at) {
			return false
		}
	}
	return c.staysNearSource(at)
}

// staysPut reports whether a collapse leaves a wing as it is.
func (c *collapser) staysPut(w *wing, at geom.Vec) bool {
	return !w.vanishes() && at == c.position(int32(c.faces[w.face].corners[w.corner]))
}

// placeWitnesses finds a wing for each witness of a face, beginning with a likely one.
func (c *collapser) placeWitnesses(face int32, likely int, at geom.Vec) bool {
	w := c.witnesses
	wings := c.star.wings
	for witness := w.first[face]; witness != none; witness = w.next[witness] {
		placed := false
		for tried := 0; tried < len(wings) && !placed; tried++ {
			candidate := &wings[(likely+tried)%len(wings)]
			if t := c.moved(candidate, at); !candidate.vanishes() && w.near(witness, &t) {
				w.moves = append(w.moves, move{witness: witness, face: candidate.face})
				likely += tried
				placed = true
			}
		}
		if !placed {
			return false
		}
	}
	return true
}

// staysNearSource tests a few points of the moved faces. It spares itself that while the planes say that the error is small.
func (c *collapser) staysNearSource(at geom.Vec) bool {
	s := &c.star
	bound := c.witnesses.bound
	if squares := s.soft.at(r3.Sub(at, s.origin)); squares*c.slack*c.slack < s.mass*quietError*bound*quietError*bound {
		return true
	}
	for i := range s.wings {
		w := &s.wings[i]
		if w.vanishes() || c.staysPut(w, at) {
			continue
		}
		t := c.moved(w, at)
		alike := func(f int32) bool { return c.source.labels[f] == c.source.labels[w.face] }
		for k, point := range [...]geom.Vec{t.center(), geom.Lerp(t[0], t[1], 0.5), t[0]} {
			if k == 2 && i > 0 {
				continue
			}
			if c.source.index.within(point, bound, alike) == none {
				return false
			}
		}
	}
	return true
}

// moveWitnesses hands the witnesses of the faces that a collapse changes to those that keepsBound found for them.
func (c *collapser) moveWitnesses(at geom.Vec) {
	w := c.witnesses
	if w == nil {
		return
	}
	for i := range c.star.wings {
		if wing := &c.star.wings[i]; !c.staysPut(wing, at) {
			w.first[wing.face] = none
		}
	}
	w.applyMoves()
}

// rehouseWitnesses hands all witnesses of a cluster to faces outside it, or reports that it can't.
func (c *collapser) rehouseWitnesses(k *cluster) bool {
	w := c.witnesses
	if w == nil {
		return true
	}
	w.moves = w.moves[:0]
	home := int32(none)
	for _, number := range k.parts {
		for _, f := range c.source.parts[number].faces {
			if c.faces[f].dead {
				continue
			}
			for witness := w.first[f]; witness != none; witness = w.next[witness] {
				home = c.homeFor(witness, f, k, home)
				if home == none {
					return false
				}
				w.moves = append(w.moves, move{witness: witness, face: home})
			}
		}
	}
	w.applyMoves()
	return true
}

// homeFor returns a living face outside a cluster that is near enough to a witness of one of its faces, or none.
func (c *collapser) homeFor(witness, face int32, k *cluster, likely int32) int32 {
	s := c.source
	w := c.witnesses
	standsIn := s.standIns(face, w.bound)
	suits := func(f int32) bool {
		t := c.triangle(f)
		return standsIn(s.labels[f]) && w.near(witness, &t)
	}
	if likely != none && suits(likely) {
		return likely
	}
	nearest := s.index.nearest(w.points[witness], w.bound, func(f int32) bool {
		other := c.clusters.of(s.partOf[f])
		return other != k && other.live > 0 && standsIn(s.labels[f])
	})
	if nearest == none {
		return none
	}
	for _, v := range c.history.corners(nearest) {
		for _, f := range c.livingFaces(int32(v)) {
			if suits(f) {
				return f
			}
		}
	}
	return none
}
