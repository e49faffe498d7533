package simplify

// districtFaces is the size of a district. It is fixed, so that the cores can't change the result.
const districtFaces = 16384

// districts divides the vertices by place, so that collapses in different districts can run at the same time.
type districts struct {
	of    []int32 // for each vertex
	count int
}

// districts cuts the faces into runs in the order of the index, where neighbours are near each other.
// A part that is smaller than a district stays whole, since the borders are worked on by one core.
func (s *source) districts() districts {
	d := districts{of: make([]int32, len(s.mesh.Vertices)), count: max(len(s.labels)/districtFaces, 1)}
	ofPart := nones(len(s.parts))
	seen := 0
	for i := range s.index.nodes {
		face := s.index.nodes[i].Item
		if face == none {
			continue
		}
		number := s.partOf[face]
		if ofPart[number] == none || len(s.parts[number].faces) > districtFaces {
			ofPart[number] = int32(seen * d.count / len(s.labels))
		}
		for _, v := range s.mesh.Triangles[face] {
			d.of[v] = ofPart[number]
		}
		seen++
	}
	return d
}

// owns reports whether the collapser may read and change a vertex now. A crew owns only those of its district.
func (c *collapser) owns(v int32) bool {
	return c.crew == nil || c.districts.of[v] == c.crew.district
}

// ownsFacesOf reports whether it owns all corners of a vertex's faces. No crew changes a face that lies across a border.
func (c *collapser) ownsFacesOf(v int32) bool {
	if c.crew == nil {
		return true
	}
	for _, f := range c.livingFaces(v) {
		for _, corner := range c.faces[f].corners {
			if !c.owns(int32(corner)) {
				return false
			}
		}
	}
	return true
}

// ownsLinksOf reports whether it owns a vertex's links, and all that they have gone into.
func (c *collapser) ownsLinksOf(v int32) bool {
	for _, link := range c.ties[v].links {
		for c.owns(link) && c.history.into[link] != link {
			link = c.history.into[link]
		}
		if !c.owns(link) {
			return false
		}
	}
	return true
}
