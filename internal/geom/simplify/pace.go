package simplify

import (
	"math"
)

const (
	// leastLeeway is by how many ranks a step may turn out dearer than it was queued, and still be taken at once.
	leastLeeway = 2
	// Costs grow by some 25 ranks each time that the faces are halved. So while the target is far off, a dearer step is one
	// that will be taken anyway, and haste more ranks are allowed for each halving to come, up to mostHaste.
	haste     = 13
	mostHaste = 80
	// leewayPerStride keeps the districts from drawing far apart in what they pay.
	leewayPerStride = 4
	// patience is how many ranks below the limit a cost is too small to be worth lowering.
	patience = 24
	// A step that costs trivialShare of an average face is always allowed: all of them together make too few rays stray to
	// be measured. Those below freeShare aren't even ordered, and so go through the mesh in the order of its memory.
	trivialShare = 1e-4
	freeShare    = 1e-5
)

// pace says how strictly the cheapest step must go first. Most of the time goes to steps that are looked at and put back.
type pace struct {
	trivial, free float64 // costs
	level         int     // the highest rank that the queue has reached
	leeway        int
}

func newPace(faceArea float64) pace {
	return pace{trivial: trivialShare * faceArea, free: freeShare * faceArea}
}

// aim sets the leeway by how far off the target is.
func (p *pace) aim(faces, target int) {
	halvings := math.Log2(float64(faces) / float64(target+1))
	p.leeway = leastLeeway + int(min(haste*halvings, mostHaste))
}

// stride returns how many ranks above the cheapest may be worked on at the same time.
func (p *pace) stride() int { return p.leeway / leewayPerStride }

func (p *pace) reach(rank int) { p.level = max(p.level, rank) }

func (p *pace) limit() int { return max(p.level+p.leeway, rankOf(p.trivial)) }

// allows reports whether a step may be taken now.
func (p *pace) allows(cost float64) bool { return rankOf(cost) <= p.limit() }

// shrugsAt reports whether a cost is so small that nothing is gained by looking for a smaller.
func (p *pace) shrugsAt(cost float64) bool {
	return rankOf(cost) < p.limit()-max(patience-p.leeway, 0)
}
