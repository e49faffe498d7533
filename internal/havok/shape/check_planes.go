package shape

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/meshtree"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

const (
	// planeSlack is for Havok's own hulls, which often have a vertex up to 2 mm outside a plane.
	planeSlack = 0.0025
	// mergedFaceSlack is for faces that Havok merged for being nearly flat, which leaves vertices up to 1 cm off their plane.
	mergedFaceSlack = 0.0125
	// mostPlaneTests bounds the work on a damaged hull.
	mostPlaneTests = 1 << 24
)

// hullPlanes is a hull's planes, and how each lies to its vertices.
type hullPlanes struct {
	planes   []geom.Plane
	cutsOff  []float64 // per plane, how far the farthest vertex lies in front of it; negative when there is a gap
	vertices []geom.Vec
	box      geom.Box
}

// readPlanes reads the first count planes of an array. Any others are padding.
func readPlanes(stored object.Value, count int, vertices []geom.Vec) hullPlanes {
	if count*len(vertices) > mostPlaneTests {
		object.Fail("it has %d planes and %d vertices, far more than the engine takes", count, len(vertices))
	}
	h := hullPlanes{vertices: vertices, box: geom.BoxOf(vertices...)}
	for i := range count {
		p := plane(stored.Index(i))
		farthest := math.Inf(-1)
		for _, vertex := range vertices {
			farthest = max(farthest, p.Distance(vertex))
		}
		h.planes = append(h.planes, p)
		h.cutsOff = append(h.cutsOff, farthest)
	}
	return h
}

// planeRule says where a family's planes lie.
type planeRule struct {
	offset       float64 // from the vertices of their faces
	usualGap     float64 // the most between a plane and the nearest vertex, as we write them
	toleratedGap float64
	onlyForRays  bool // bodies collide with the vertices alone
}

var hknpPlaneRule = planeRule{toleratedGap: mergedFaceSlack}

// hkpPlaneRule has the planes the radius outside the vertices. Shrinking a hull by its radius leaves some twice as far.
// Files that games run have them farther still, where the tool lowered the radius afterwards or bevelled a sharp edge.
func hkpPlaneRule(radius float64, box geom.Box) planeRule {
	const defaultConvexRadius = 0.05
	return planeRule{
		offset:       radius,
		usualGap:     2*radius + 0.01*box.Diagonal(),
		toleratedGap: 3*max(radius, defaultConvexRadius) + 0.02*box.Diagonal(),
		onlyForRays:  true,
	}
}

// checkPlanes reports the plane that cuts off most of the hull, or else the one that lies farthest from it.
func (c *checker) checkPlanes(h hullPlanes, rule planeRule) {
	if len(h.planes) == 0 {
		return
	}
	for i, p := range h.planes {
		if length := r3.Norm(p.Normal); !(math.Abs(length-1) < 1e-3) {
			c.fault(ruleHull, h.box, "the normal of plane %d has length %.4g, not 1", i, length)
			return
		}
		if math.IsNaN(h.cutsOff[i]) {
			c.fault(ruleHull, h.box, "the offset of plane %d is not a number", i)
			return
		}
	}
	rounding := meshtree.Slack(h.box)
	cut := slices.Max(h.cutsOff)
	gap := -slices.Min(h.cutsOff)
	deepest := slices.Index(h.cutsOff, cut)
	farthest := slices.Index(h.cutsOff, -gap)
	cutsDeep := cut > mergedFaceSlack+rounding
	switch {
	case cutsDeep && !(rule.onlyForRays && h.cutsAreStrays(rule.offset)):
		c.fault(ruleHull, h.box, "a vertex lies %.4g m outside plane %d", cut, deepest)
	case gap > rule.toleratedGap+planeSlack+rounding:
		c.fault(ruleHull, h.box, "plane %d lies %.4g m from the nearest vertex", farthest, gap)
	case cutsDeep:
		c.tolerate(ruleHull, h.box, "plane %d is askew and cuts off %s of the hull, as Havok's tools leave some; bodies collide with all of it, but rays miss that part",
			deepest, words.Length(cut))
	case cut > planeSlack+rounding:
		c.tolerate(ruleHull, h.box, "a vertex lies %s outside plane %d, as Havok's tools leave some", words.Length(cut), deepest)
	case gap > rule.usualGap+planeSlack+rounding:
		c.tolerate(ruleHull, h.box, "plane %d lies %s from the nearest vertex, as Havok's tools leave some; a ray may stop that much too soon",
			farthest, words.Length(gap))
	}
}

// cutsAreStrays reports whether the planes that cut deep into the hull are what Havok's tools make of tiny or thin faces:
// they are few, each is tilted about a vertex, and the other planes still fit the hull. A careless edit leaves none of that.
func (h hullPlanes) cutsAreStrays(offset float64) bool {
	const planesForEachStray = 8
	rounding := meshtree.Slack(h.box)
	var sound, strays []geom.Plane
	for i, p := range h.planes {
		p.Offset += offset
		if h.cutsOff[i] > mergedFaceSlack+rounding {
			strays = append(strays, p)
		} else {
			sound = append(sound, p)
		}
	}
	if len(strays)*planesForEachStray > len(h.planes) {
		return false
	}
	for _, stray := range strays {
		pivots := func(vertex geom.Vec) bool { return math.Abs(stray.Distance(vertex)) <= rounding }
		if !slices.ContainsFunc(h.vertices, pivots) {
			return false
		}
		tip := slices.MaxFunc(h.vertices, func(a, b geom.Vec) int { return cmp.Compare(stray.Distance(a), stray.Distance(b)) })
		touchesTip := func(p geom.Plane) bool { return math.Abs(p.Distance(tip)) <= mergedFaceSlack }
		if !slices.ContainsFunc(sound, touchesTip) {
			return false
		}
	}
	return true
}
