package decompose

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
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
	best, bestOutlook := &cut{}, math.Inf(-1)
	if p.isBlock() {
		return best
	}
	for _, plane := range p.shortlist() {
		halves := p.split(plane)
		gain := p.cost - halves[0].cost - halves[1].cost
		first, second := halves[0].likelyGain(), halves[1].likelyGain()
		// What is saved now is surer than what may be saved later, and near ties go to the front of the list.
		if outlook := gain + 0.8*(first+second); outlook > bestOutlook+0.005*p.cost {
			best, bestOutlook = &cut{halves, max(gain, (gain+max(first, second))/2, (gain+first+second)/3)}, outlook
		}
	}
	return best
}

// isBlock reports whether the piece is plainly solid and convex. Where the mesh has a hole, a cut would seem to shrink even that.
func (p *piece) isBlock() bool {
	return stoutness(p.shell) > 0.01*p.shell.Bounds().Diagonal() && len(p.facePlanes(1, 200)) == 0 &&
		p.solid.winding(p.center) > 0.5
}

// shortlist returns the best plane of a face, the best other plane, and, if neither saves much, those that halve the piece.
func (p *piece) shortlist() []geom.Plane {
	const much = 0.1
	halving := p.halvingPlanes()
	faces, others := p.rank(p.facePlanes(12, 200)), p.rank(slices.Concat(halving, p.dentPlanes(), p.sweepPlanes()))
	trials := faces[:min(len(faces), 1)]
	if len(others) > 0 {
		trials = append(trials, p.polish(others[0]))
	}
	if !slices.ContainsFunc(trials, func(t trial) bool { return t.cost < (1-much)*p.cost }) {
		trials = append(trials, slices.DeleteFunc(others, func(t trial) bool { return !slices.Contains(halving, t.plane) })...)
	}
	var planes []geom.Plane
	for _, t := range trials {
		if !slices.ContainsFunc(planes, func(other geom.Plane) bool { return p.alike(t.plane, other, 0.02) }) {
			planes = append(planes, t.plane)
		}
	}
	return planes
}

// likelyGain returns what the best of a few plain cuts would save.
func (p *piece) likelyGain() float64 {
	if p.isBlock() {
		return 0
	}
	if trials := p.rank(append(p.facePlanes(3, 50), p.halvingPlanes()...)); len(trials) > 0 {
		// Estimates come out small, so they are compared with another.
		_, whole := p.measure(p.shell.Vertices, p.blur)
		return max(whole-trials[0].cost, 0)
	}
	return 0
}

// rank tries the planes, and returns those that cut the piece, the best first.
func (p *piece) rank(planes []geom.Plane) []trial {
	trials := make([]trial, len(planes))
	inParallel(len(planes), func(i int) { trials[i] = trial{planes[i], p.estimate(planes[i])} })
	trials = slices.DeleteFunc(trials, func(t trial) bool { return math.IsInf(t.cost, 1) })
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(a.cost, b.cost) })
	return trials
}

// polish shifts and tilts a plane in ever smaller steps, while that clearly helps.
func (p *piece) polish(best trial) trial {
	bounds := p.shell.Bounds()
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
	_, first := p.measure(append(points[behind], section...), p.blur)
	_, second := p.measure(append(points[inFront], section...), p.blur)
	return first + second
}
