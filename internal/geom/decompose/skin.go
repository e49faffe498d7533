package decompose

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// skin is the faces of a part, each once and all turned outward.
type skin struct {
	mesh     geom.Mesh
	objectOf []int // per face
	bounding int   // the faces before this one bound the solid; the rest are two-sided or have no area
	seams          // of those
	volume   float64
	inward   bool // most faces had to be turned
}

func newSkin(given geom.Mesh, objectOf []int, tolerance float64) skin {
	bounding, loose := distinctFaces(given)
	s := skin{mesh: geom.Mesh{Vertices: given.Vertices}, bounding: len(bounding)}
	for _, face := range slices.Concat(bounding, loose) {
		s.mesh.Triangles = append(s.mesh.Triangles, given.Triangles[face])
		s.objectOf = append(s.objectOf, objectOf[face])
	}
	s.seams = findSeams(s.boundary(), tolerance)
	if s.mixed {
		s.turn(s.disagreeing())
		s.seams = findSeams(s.boundary(), tolerance)
	}
	s.volume = s.enclosedVolume()
	if len(s.rim) == 0 {
		turned := s.turnInvertedShells(tolerance)
		s.volume = s.enclosedVolume()
		s.inward = 2*turned > s.bounding
	}
	if s.volume < 0 {
		s.turn(sequence(s.bounding))
		s.seams = findSeams(s.boundary(), tolerance)
		s.volume = -s.volume
		s.inward = !s.inward
	}
	return s
}

// boundary returns the faces that have the solid on one side only.
func (s *skin) boundary() geom.Mesh {
	return geom.Mesh{Vertices: s.mesh.Vertices, Triangles: s.mesh.Triangles[:s.bounding]}
}

// distinctFaces returns one of each set of faces that have the same corners. It is loose if it bounds nothing:
// a face with a twin that looks the other way is a fin, or lies between two solids.
func distinctFaces(m geom.Mesh) (bounding, loose []int32) {
	alike := gather(len(m.Triangles), func(face int32) [3]uint32 {
		corners := m.Triangles[face]
		slices.Sort(corners[:])
		return corners
	})
	var twoSided []int32
	hasArea := make([]bool, len(m.Vertices))
	for _, faces := range alike {
		t := m.Triangles[faces[0]]
		normal := m.Normal(int(faces[0]))
		opposes := func(face int32) bool { return r3.Dot(m.Normal(int(face)), normal) < 0 }
		switch {
		case t[0] == t[1] || t[1] == t[2] || t[2] == t[0]:
			loose = append(loose, faces[0])
			continue
		case slices.ContainsFunc(faces[1:], opposes):
			twoSided = append(twoSided, faces[0])
		default:
			bounding = append(bounding, faces[0])
		}
		for _, v := range t {
			hasArea[v] = true
		}
	}
	// A line between the corners of other faces adds nothing to them.
	loose = slices.DeleteFunc(loose, func(face int32) bool {
		return !slices.ContainsFunc(m.Triangles[face][:], func(v uint32) bool { return !hasArea[v] })
	})
	if len(bounding) == 0 {
		// An exporter has given every face a back.
		return twoSided, loose
	}
	return bounding, append(twoSided, loose...)
}

func (s *skin) turn(faces []int32) {
	for _, face := range faces {
		slices.Reverse(s.mesh.Triangles[face][:])
	}
}

// disagreeing returns the faces that look the other way than most of those that they are linked with.
func (s *skin) disagreeing() (faces []int32) {
	// Each face has a front and a back, and the sides that run into each other form a set.
	sides := newSets(2 * s.bounding)
	for _, l := range slices.Concat(s.links, s.cracks) {
		same := 2 * l.b
		opposite := 2*l.b + 1
		if !l.agree {
			same, opposite = opposite, same
		}
		// A link that contradicts the earlier ones, as on a Möbius strip, is left out.
		if sides.find(2*l.a) != sides.find(opposite) {
			sides.join(2*l.a, same)
			sides.join(2*l.a+1, opposite)
		}
	}
	fronts := make([]float64, len(sides))
	for face := range int32(s.bounding) {
		fronts[sides.find(2*face)] += length(s.mesh.Normal(int(face)))
	}
	for face := range int32(s.bounding) {
		front := sides.find(2 * face)
		back := sides.find(2*face + 1)
		if fronts[back] > fronts[front] || fronts[back] == fronts[front] && back < front {
			faces = append(faces, face)
		}
	}
	return faces
}

// turnInvertedShells turns the faces around any room that has a negative winding, and counts them.
// A mirrored half of a model may touch the other only along edges, and so agree with it everywhere.
func (s *skin) turnInvertedShells(tolerance float64) (count int) {
	linked := newSets(s.bounding)
	for _, l := range slices.Concat(s.links, s.cracks) {
		linked.join(l.a, l.b)
	}
	patches := gather(s.bounding, linked.find)
	if len(patches) <= 1 {
		return 0
	}
	before := newSolid(s.boundary())
	var inverted []int32
	for _, faces := range patches {
		largest := int(faces[0])
		for _, face := range faces {
			if r3.Norm2(s.mesh.Normal(int(face))) > r3.Norm2(s.mesh.Normal(largest)) {
				largest = int(face)
			}
		}
		step := r3.Scale(tolerance, r3.Unit(s.mesh.Normal(largest)))
		middle := centroid(s.mesh, largest)
		if geom.Finite(step) && before.winding(r3.Add(middle, step))+before.winding(r3.Sub(middle, step)) < -0.5 {
			inverted = append(inverted, faces...)
		}
	}
	s.turn(inverted)
	return len(inverted)
}

// enclosedVolume measures from the middle of the rim, as if the holes were closed by faces that meet there.
func (s *skin) enclosedVolume() (volume float64) {
	from := s.mesh.Vertices[0]
	if len(s.rim) > 0 {
		from = middleOf(s.mesh, s.rim)
	}
	for i, t := range s.boundary().Triangles {
		volume += r3.Dot(r3.Sub(s.mesh.Vertices[t[0]], from), s.mesh.Normal(i)) / 6
	}
	return volume
}

func centroid(m geom.Mesh, face int) geom.Vec {
	a, b, c := m.Corners(face)
	return r3.Scale(1.0/3, r3.Add(a, r3.Add(b, c)))
}

// middleOf returns the mean of some edges, by their lengths.
func middleOf(m geom.Mesh, edges []edge) (middle geom.Vec) {
	total := 0.0
	for _, e := range edges {
		weight := geom.Distance(m.Vertices[e.from], m.Vertices[e.to])
		total += weight
		middle = geom.Lerp(middle, geom.Lerp(m.Vertices[e.from], m.Vertices[e.to], 0.5), weight/total)
	}
	return middle
}
