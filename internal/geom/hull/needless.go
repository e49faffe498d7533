package hull

import "github.com/hkxkit/hkxkit/internal/geom"

// dropNeedless removes the vertices that later ones left lying on an edge or a face. It builds the hull again from the
// true corners, and then offers it the other points, so that removals can't add up to more than the tolerance.
func (b *builder) dropNeedless() {
	const rounds = 4
	const denseVertices = 2000
	for range rounds {
		corners, vertices := b.corners()
		needless := vertices - len(corners)
		// On a dense round surface a few vertices are always borderline, and chasing them gains nothing.
		onlyBorderline := vertices > denseVertices && needless < vertices/10
		if needless == 0 || onlyBorderline {
			return
		}
		rebuilt := b.rebuild(corners)
		if !rebuilt {
			return
		}
	}
}

// corners returns the vertices that stand out from their neighbours by more than the tolerance, and the count of all vertices.
func (b *builder) corners() (corners []int, vertices int) {
	var around []geom.Vec
	for p, link := range b.links() {
		if len(link) == 0 {
			continue
		}
		vertices++
		around = around[:0]
		for _, q := range link {
			around = append(around, b.points[q])
		}
		if distance, _ := approach(b.points[p], around, b.tolerance); distance > b.tolerance {
			corners = append(corners, p)
		}
	}
	return corners, vertices
}

// rebuild grows the hull anew, from the given points first. It leaves the hull alone if those are flat.
func (b *builder) rebuild(first []int) bool {
	if len(first) < leastVertices {
		return false
	}
	seed, dimensions := span(pick(b.points, first), b.tolerance)
	if dimensions < 3 {
		return false
	}
	b.start([4]int(pick(first, seed[:])))
	b.grow(first)
	center := geom.Vec{}
	for i, s := range seed {
		center = geom.Lerp(center, b.points[first[s]], 1/float64(i+1))
	}
	b.locate(center)
	b.settle()
	return true
}

// locate hands every point outside the hull to a facet that it is in front of. Each walks to the facet
// that the ray from center, which is inside, leaves through: the one that it is highest above in units of center's depth.
func (b *builder) locate(center geom.Vec) {
	at := b.living()[0]
	for point, p := range b.points {
		rise := func(f int) float64 { return b.facets[f].plane.Distance(p) / -b.facets[f].plane.Distance(center) }
		highest := rise(at)
		// Coplanar facets form a plateau, which the walk must cross.
		const plateau = 1e-6
		b.visit++
		b.facets[at].visit = b.visit
		b.visible = append(b.visible[:0], at)
		for i := 0; i < len(b.visible); i++ {
			for _, n := range b.facets[b.visible[i]].neighbours {
				if b.facets[n].visit == b.visit {
					continue
				}
				b.facets[n].visit = b.visit
				r := rise(n)
				if r > highest-plateau {
					b.visible = append(b.visible, n)
				}
				if r > highest {
					at = n
					highest = r
				}
			}
		}
		if b.height(&b.facets[at], point) > 0 {
			b.attach(point, at)
		}
	}
}
