package simplify

import (
	"github.com/hkxkit/hkxkit/internal/base/parallel"
)

const (
	// leastBareness keeps the outline of a part that lies against others from being free.
	leastBareness = 0.2
	// treadCost is what a step counts for beside its rays, since it is walked on.
	treadCost = 2
	// leastLight is the share of a sample's rays below which a side gets no needle.
	leastLight = 0.02
	// partsPerWorker is the smallest number of parts that is worth a second processor.
	partsPerWorker = 16
)

// stepHeight is the height below which something level is a mat and no step, in metres.
const stepHeight = 0.04

// cluster is parts that collapses have joined, and that can be removed only together.
type cluster struct {
	parts    []int32
	live     int // faces
	removed  bool
	needed   bool    // it holds a face that is firm
	fixed    float64 // the cost of removing it that no other part can lessen
	needles  []needle
	bareness float64 // the share of its rays that nothing else would stop in time
}

// needle is the last stretch of some rays: from where they hit the source to where they would be stray.
type needle struct {
	ray    ray
	weight float64
	face   int32 // that they hit
	backup int32 // a part that would stop them in time, or none
}

type clusters struct {
	joined sets
	byRoot []cluster
}

func (c *clusters) of(part int32) *cluster { return &c.byRoot[c.joined.find(part)] }

func (c *collapser) newClusters(samples []sample) clusters {
	s := c.source
	c.clusters = clusters{joined: newSets(len(s.parts)), byRoot: make([]cluster, len(s.parts))}
	for number, p := range s.parts {
		k := cluster{parts: []int32{int32(number)}, live: len(p.faces), removed: p.buried, bareness: 1}
		isMat := p.box.Size().Z < stepHeight
		for _, f := range p.faces {
			r := c.faces[f].role
			isStep := (r == tread || r == floor) && !isMat
			k.needed = k.needed || r >= mainWall || isStep && c.firm <= tread
			if isStep {
				k.fixed += treadCost * s.areas[f] * float64(c.faces[f].weight)
			}
		}
		c.clusters.byRoot[number] = k
	}
	for i := range samples {
		c.addNeedles(&samples[i])
	}
	parallel.Ranges(len(s.parts), partsPerWorker, func(start, end int) {
		for number := start; number < end; number++ {
			c.findBackups(&c.clusters.byRoot[number])
		}
	})
	return c.clusters
}

// addNeedles gives a sample's part the rays that come along its line, from either side.
func (c *collapser) addNeedles(s *sample) {
	k := &c.clusters.byRoot[c.source.partOf[s.face]]
	if k.needed || s.light() == 0 {
		return
	}
	for side, r := range [2]ray{s.line.reversed(), s.line} {
		if share := s.lights[side] / s.light(); share > leastLight {
			k.needles = append(k.needles, needle{ray: r, weight: share * s.area * float64(c.faces[s.face].weight), face: s.face})
		}
	}
}

func (c *collapser) findBackups(k *cluster) {
	all := 0.0
	bare := 0.0
	for i := range k.needles {
		n := &k.needles[i]
		n.backup = c.backupOf(n, k)
		all += n.weight
		if n.backup == none {
			bare += n.weight
		}
	}
	if all > 0 {
		k.bareness = leastBareness + (1-leastBareness)*bare/all
	}
}

// backupOf returns a part outside a cluster that stops a needle. A part of some size needs one with its own surface.
func (c *collapser) backupOf(n *needle, k *cluster) int32 {
	s := c.source
	standsIn := s.standIns(n.face, c.slack)
	face, _ := s.index.castFrom(n.face, n.ray, c.slack, func(f int32) bool {
		other := c.clusters.of(s.partOf[f])
		return other != k && !other.removed && other.live > 0 && standsIn(s.labels[f])
	})
	if face == none {
		return none
	}
	return s.partOf[face]
}

// clutterSize is the size of a part, in slacks, up to which its surface doesn't matter.
const clutterSize = 4

// standIns says which faces may take the place of one: those of its mesh and, unless it is clutter, of its surface.
func (s *source) standIns(face int32, slack float64) func(label) bool {
	own := s.labels[face]
	isClutter := s.parts[s.partOf[face]].box.Diagonal() <= clutterSize*slack
	return func(other label) bool { return other == own || isClutter && other.mesh == own.mesh }
}

// joinClusters makes one cluster of the two that a collapse across a gap has joined.
func (c *collapser) joinClusters() {
	if len(c.star.dying) > 0 {
		return
	}
	first := c.source.partOf[c.star.wings[0].face]
	second := c.source.partOf[c.star.wings[len(c.star.wings)-1].face]
	if c.crew != nil {
		c.crew.joined = append(c.crew.joined, [2]int32{first, second})
	} else {
		c.clusters.join(first, second)
	}
}

// join makes one cluster of those of two parts.
func (c *clusters) join(part, otherPart int32) {
	first := c.joined.find(part)
	second := c.joined.find(otherPart)
	if first == second {
		return
	}
	c.joined.join(first, second)
	k := &c.byRoot[min(first, second)]
	other := &c.byRoot[max(first, second)]
	k.parts = appendShorter(k.parts, other.parts)
	k.needles = appendShorter(k.needles, other.needles)
	k.live += other.live
	k.fixed += other.fixed
	k.needed = k.needed || other.needed
	k.bareness = max(k.bareness, other.bareness)
	*other = cluster{}
}

// appendShorter joins two lists in the time of the shorter.
func appendShorter[T any](a, b []T) []T {
	if len(a) < len(b) {
		return append(b, a...)
	}
	return append(a, b...)
}
