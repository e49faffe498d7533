package simplify

import (
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// witnessShare is the part of the bound that the points of a quick test may use. The rest is for the points between them.
const witnessShare = 0.92

// quietError is the mean distance to the planes, as a share of the bound, below which a vertex's faces aren't tested.
const quietError = 0.15

// witnesses are points of the source, each kept with a living face that lies within its reach. Under a bound they refuse
// nearly all steps that would break it, and leave the few others to history.enforce. Under a budget they are the guards.
type witnesses struct {
	all   []witness
	first []int32 // for each face, a witness, or none
	moves []move  // what the last test that passed would change
}

type witness struct {
	point geom.Vec
	reach float64
	// give lets a face lie farther off in one direction. Its length squared is the share of that distance that isn't counted.
	give geom.Vec
	next int32 // another of the same face, or none
}

type move struct{ witness, face int32 }

func (w *witnesses) add(added witness, face int32) {
	added.next = w.first[face]
	w.all = append(w.all, added)
	w.first[face] = int32(len(w.all) - 1)
}

// witnessesOfBound returns all vertices, and the middles of wide faces.
func (s *source) witnessesOfBound(maxError float64) witnesses {
	w := witnesses{first: nones(len(s.labels)), all: make([]witness, 0, len(s.mesh.Vertices))}
	listed := make([]bool, len(s.mesh.Vertices))
	for face, corners := range s.mesh.Triangles {
		for _, v := range corners {
			if !listed[v] {
				listed[v] = true
				w.add(witness{point: s.mesh.Vertices[v], reach: witnessShare * maxError}, int32(face))
			}
		}
		if t := s.triangle(int32(face)); t.width() > 2*maxError {
			w.add(witness{point: t.center(), reach: witnessShare * maxError}, int32(face))
		}
	}
	return w
}

func (w *witnesses) near(number int32, t *triangle) bool {
	own := &w.all[number]
	if own.give != (geom.Vec{}) {
		pressed := *t
		for k, corner := range t {
			pressed[k] = r3.Sub(corner, r3.Scale(r3.Dot(own.give, r3.Sub(corner, own.point)), own.give))
		}
		t = &pressed
	}
	return t.distance2(own.point) <= own.reach*own.reach
}

func (w *witnesses) applyMoves() {
	for _, m := range w.moves {
		w.all[m.witness].next = w.first[m.face]
		w.first[m.face] = m.witness
	}
}

// handOver gives all witnesses of a face to the faces that a function finds for them, unless it finds none for one.
func (w *witnesses) handOver(face int32, homeOf func(*witness) int32) bool {
	w.moves = w.moves[:0]
	for number := w.first[face]; number != none; number = w.all[number].next {
		home := homeOf(&w.all[number])
		if home == none {
			return false
		}
		w.moves = append(w.moves, move{witness: number, face: home})
	}
	w.first[face] = none
	w.applyMoves()
	return true
}

// keepsWitnesses reports whether the star's witnesses all find a face when its ends meet at a point.
func (c *collapser) keepsWitnesses(at geom.Vec) bool {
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
	return true
}

// staysPut reports whether a collapse leaves a wing as it is.
func (c *collapser) staysPut(w *wing, at geom.Vec) bool {
	return !w.vanishes() && at == c.position(int32(c.faces[w.face].corners[w.corner]))
}

// placeWitnesses finds a wing for each witness of a face, beginning with a likely one.
func (c *collapser) placeWitnesses(face int32, likely int, at geom.Vec) bool {
	w := &c.witnesses
	wings := c.star.wings
	for witness := w.first[face]; witness != none; witness = w.all[witness].next {
		placed := false
		for tried := 0; tried < len(wings) && !placed; tried++ {
			candidate := &wings[(likely+tried)%len(wings)]
			if !candidate.vanishes() && w.near(witness, candidate.movedTo(at)) {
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
	if c.bound == 0 {
		return true
	}
	s := &c.star
	bound := witnessShare * c.bound
	if squares := s.soft.at(r3.Sub(at, s.origin)); squares*c.slack*c.slack < s.mass*quietError*bound*quietError*bound {
		return true
	}
	for i := range s.wings {
		w := &s.wings[i]
		if w.vanishes() || c.staysPut(w, at) {
			continue
		}
		t := w.movedTo(at)
		alike := func(f int32) bool { return c.source.labels[f] == c.source.labels[w.face] }
		for k, point := range [...]geom.Vec{t.center(), geom.Lerp(t[0], t[1], 0.5), t[0]} {
			if k == 2 && i > 0 {
				continue
			}
			if c.source.index.nearEnough(w.face, point, bound, bound, alike) == none {
				return false
			}
		}
	}
	return true
}

// moveWitnesses hands the witnesses of the faces that a collapse changes to those that keepsWitnesses found for them.
func (c *collapser) moveWitnesses(at geom.Vec) {
	w := &c.witnesses
	for i := range c.star.wings {
		if wing := &c.star.wings[i]; !c.staysPut(wing, at) {
			w.first[wing.face] = none
		}
	}
	w.applyMoves()
}

// rehouseWitnesses hands all witnesses of a cluster to faces outside it, or reports that it can't.
func (c *collapser) rehouseWitnesses(k *cluster) bool {
	w := &c.witnesses
	w.moves = w.moves[:0]
	home := int32(none)
	for _, number := range k.parts {
		for _, f := range c.source.parts[number].faces {
			if c.faces[f].dead {
				continue
			}
			for witness := w.first[f]; witness != none; witness = w.all[witness].next {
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
	w := &c.witnesses
	standsIn := s.standIns(face, w.all[witness].reach)
	suits := func(f int32) bool {
		t := c.triangle(f)
		return standsIn(s.labels[f]) && w.near(witness, &t)
	}
	if likely != none && suits(likely) {
		return likely
	}
	reach := w.all[witness].reach
	nearest := s.index.nearEnough(face, w.all[witness].point, reach/2, reach, func(f int32) bool {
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
