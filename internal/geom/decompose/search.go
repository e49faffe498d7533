package decompose

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

// Up to facesTried planes of faces are tried, which are found among faceDraws faces.
const (
	facesTried = 12
	faceDraws  = 200
)

// cut is a way to divide a piece.
type cut struct {
	halves [2]*piece
	// promise is the volume saved for each hull added, by this cut alone or together with the next ones.
	promise float64
}

// trial is a plane, and the estimated cost of its halves.
type trial struct {
	plane geom.Plane
	cost  float64
}

// chooseCut looks one cut ahead, because the first cut through a ring or a pot saves nothing by itself.
func (p *piece) chooseCut() *cut {
	// What is saved now is surer than what may be saved later, and near ties go to the front of the list.
	const later, tie = 0.8, 0.005
	p.prepare()
	best := &cut{}
	if p.isBlock() {
		return best
	}
	planes := p.shortlist()
	cuts := make([]*cut, len(planes))
	outlooks := make([]float64, len(planes))
	parallel.For(len(planes), func(i int) {
		halves := p.split(planes[i])
		gain := p.shell.excessOver(halves[0].shell, halves[1].shell) + p.blocked - halves[0].blocked - halves[1].blocked
		first := halves[0].likelyGain()
		second := halves[1].likelyGain()
		outlooks[i] = gain + later*(first+second)
		cuts[i] = &cut{halves: halves, promise: max(gain, (gain+max(first, second))/2, (gain+first+second)/3)}
	})
	bestOutlook := math.Inf(-1)
	for i, outlook := range outlooks {
		if outlook > bestOutlook+tie*p.shell.cost {
			best = cuts[i]
			bestOutlook = outlook
		}
	}
	if len(cuts) > 0 {
		// Some cuts more will surely clear a passage, or bring a piece within MaxError.
		best.promise = max(best.promise, p.blocked/4, math.SmallestNonzeroFloat64)
	}
	return best
}

// isBlock reports whether the piece is plainly solid and convex. Where the mesh has a hole, a cut would seem to shrink even that.
func (p *piece) isBlock() bool {
	return p.solid != nil && p.blocked == 0 && p.shell.stoutness() > 0.01*p.shell.bounds.Diagonal() &&
		len(p.facePlanes(1, faceDraws)) == 0 && p.solid.winding(p.center) > 0.5
}

// shortlist returns the best plane of a face, the best other plane, and, if neither saves much, those that halve the piece.
// A boxy piece is only cut along its faces: a slanted cut may save more at first, but leaves wedges that fit nothing.
func (p *piece) shortlist() []geom.Plane {
	const much, boxyChoices = 0.1, 4
	faces := p.rank(append(p.facePlanes(facesTried, faceDraws), p.rimPlanes(facesTried, faceDraws)...))
	if len(faces) > 0 && p.isBoxy() {
		return p.distinct(faces[:min(len(faces), boxyChoices)], roughness)
	}
	halving := p.halvingPlanes()
	others := p.rank(slices.Concat(halving, p.dentPlanes(), p.sweepPlanes()))
	trials := faces[:min(len(faces), 1)]
	if len(others) > 0 {
		trials = append(trials, p.polish(others[0]))
	}
	if !slices.ContainsFunc(trials, func(t trial) bool { return t.cost < (1-much)*p.shell.cost }) {
		trials = append(trials, slices.DeleteFunc(others, func(t trial) bool { return !slices.Contains(halving, t.plane) })...)
	}
	return p.distinct(trials, 0.02)
}

// distinct returns the planes of the trials, without those that are within a share of the piece's size of an earlier one.
func (p *piece) distinct(trials []trial, share float64) (planes []geom.Plane) {
	for _, t := range trials {
		if !slices.ContainsFunc(planes, func(other geom.Plane) bool { return p.alike(t.plane, other, share) }) {
			planes = append(planes, t.plane)
		}
	}
	return planes
}

// likelyGain returns what the best of a few plain cuts would save.
func (p *piece) likelyGain() float64 {
	p.prepare()
	if p.isBlock() {
		return 0
	}
	if trials := p.rank(slices.Concat(p.facePlanes(3, 50), p.rimPlanes(2, 50), p.halvingPlanes())); len(trials) > 0 {
		// Estimates come out small, so they are compared with another.
		whole := p.newShell(p.shell.Vertices, p.blur).cost
		return max(whole-trials[0].cost, 0)
	}
	return 0
}

// rank tries the planes, and returns those that cut the piece, the best first.
func (p *piece) rank(planes []geom.Plane) []trial {
	trials := make([]trial, len(planes))
	parallel.For(len(planes), func(i int) { trials[i] = trial{planes[i], p.estimate(planes[i])} })
	trials = slices.DeleteFunc(trials, func(t trial) bool { return math.IsInf(t.cost, 1) })
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(a.cost, b.cost) })
	return trials
}

// polish shifts and tilts a plane in ever smaller steps, while that clearly helps.
func (p *piece) polish(best trial) trial {
	bounds := p.shell.bounds
	for _, step := range []float64{0.14, 0.06} {
		normal := best.plane.Normal
		pivot := r3.Sub(bounds.Center(), r3.Scale(best.plane.Distance(bounds.Center()), normal))
		u, v := geom.Perpendiculars(normal)
		var planes []geom.Plane
		for _, s := range []float64{-step, step} {
			planes = append(planes,
				planeThrough(r3.Add(pivot, r3.Scale(s*bounds.Diagonal()/4, normal)), normal),
				planeThrough(pivot, r3.Add(normal, r3.Scale(2*s, u))),
				planeThrough(pivot, r3.Add(normal, r3.Scale(2*s, v))))
		}
		if trials := p.rank(planes); len(trials) > 0 && trials[0].cost < best.cost*(1-roughness) {
			best = trials[0]
		}
	}
	return best
}

// estimate returns about what the halves of a cut would cost, without making them. It is infinite if the plane misses.
func (p *piece) estimate(plane geom.Plane) float64 {
	heights := p.heights(plane)
	if heights == nil {
		return math.Inf(1)
	}
	var points [2][]geom.Vec
	section := p.cornersInHoles(plane)
	taken := make([]uint8, len(heights))
	for i, t := range p.mesh.Triangles {
		if a, b, c := heights[t[0]], heights[t[1]], heights[t[2]]; a*b > 0 && a*c > 0 {
			continue
		}
		side := p.side(i, plane, heights)
		for k, v := range t {
			if w := t[(k+1)%3]; heights[v]*heights[w] < 0 {
				section = append(section, p.crossing(v, w, heights))
			} else if heights[v] == 0 {
				taken[v] |= uint8(side + 1) // across sets the bits of both sides
			}
		}
	}
	for v, h := range heights {
		if taken[v]&(behind+1) != 0 || h < 0 && p.landmark[v] {
			points[behind] = append(points[behind], p.mesh.Vertices[v])
		}
		if taken[v]&(inFront+1) != 0 || h > 0 && p.landmark[v] {
			points[inFront] = append(points[inFront], p.mesh.Vertices[v])
		}
	}
	first := p.newShell(append(points[behind], section...), p.blur)
	second := p.newShell(append(points[inFront], section...), p.blur)
	return first.cost + second.cost
}
