package simplify

// casting is the state of a look for the first face that a ray meets.
type casting struct {
	ray    ray
	slabs  slabs
	admits filter
	reach  float64 // to the face, once there is one
	face   int32   // or none
}

// cast returns the first face that a ray meets within reach, from either side. Without one it returns none and the reach.
func (x *index) cast(r ray, reach float64, admits filter) (face int32, distance float64) {
	c := casting{ray: r, slabs: r.slabs(), admits: admits, reach: reach, face: none}
	if len(x.nodes) > 0 {
		x.castBelow(0, &c)
	}
	return c.face, c.reach
}

// castFrom is cast for a ray that starts on a face, and can't meet that one. It looks outward from there, as nearEnough does.
func (x *index) castFrom(start int32, r ray, reach float64, admits filter) (face int32, distance float64) {
	c := casting{ray: r, slabs: r.slabs(), admits: admits, reach: reach, face: none}
	for at := x.leafOf[start]; at != 0; at = x.parentOf[at] {
		if sibling := x.siblingOf(at); c.slabs.entry(&x.nodes[sibling].Box) <= c.reach {
			x.castBelow(sibling, &c)
		}
	}
	return c.face, c.reach
}

func (x *index) castBelow(at int32, c *casting) {
	node := &x.nodes[at]
	if node.Second == 0 {
		x.tryHit(node.Item, c)
		return
	}
	first := branch{node: at + 1, distance: c.slabs.entry(&x.nodes[at+1].Box)}
	second := branch{node: node.Second, distance: c.slabs.entry(&x.nodes[node.Second].Box)}
	near, far := nearerFirst(first, second)
	if near.distance <= c.reach {
		x.castBelow(near.node, c)
	}
	if far.distance <= c.reach {
		x.castBelow(far.node, c)
	}
}

func (x *index) tryHit(face int32, c *casting) {
	if c.admits != nil && !c.admits(face) {
		return
	}
	corners := x.triangle(face)
	if hit := corners.hit(c.ray); hit < c.reach {
		c.face = face
		c.reach = hit
	}
}
