package physics

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// How deep a game's own class may embed a system or a body by value.
const maxEmbedding = 4

// No body or system is smaller than this many bytes.
const leastBodySize = 64

// findBodies lists the bodies of a graph in file order.
func findBodies(graph *object.Graph) []*Body {
	s := bodySearch{inSystem: map[*object.Item]bool{}, holders: map[nesting][]object.Field{}}
	for _, it := range graph.Items {
		if it.Type.Kind != object.Record || !s.canHold(it.Type, maxEmbedding) {
			continue
		}
		for i := 0; i < it.Count && !s.inSystem[it]; i++ {
			s.find(it.Element(i), maxEmbedding)
		}
	}
	return s.bodies
}

type bodySearch struct {
	bodies   []*Body
	inSystem map[*object.Item]bool
	holders  map[nesting][]object.Field
}

type nesting struct {
	class *object.Type
	depth int // how many more levels to look into
}

func (s *bodySearch) canHold(t *object.Type, depth int) bool {
	return t.Is("hkpRigidBody") || t.Is("hknpBodyCinfo") || t.Is("hknpPhysicsSystemData") || len(s.embedded(t, depth)) > 0
}

// embedded returns the fields in which a game's own class holds a system or a body by value.
// None overlap, so a false description can't multiply them.
func (s *bodySearch) embedded(t *object.Type, depth int) []object.Field {
	if t.IsStock() || depth == 0 {
		return nil
	}
	key := nesting{class: t, depth: depth}
	fields, known := s.holders[key]
	if known {
		return fields
	}
	for _, f := range t.AllFields() {
		end := f.Offset + f.Type.Size
		if f.Type.Kind != object.Record || f.Type.Size < leastBodySize || end > t.Size {
			continue
		}
		overlaps := func(g object.Field) bool { return f.Offset < g.Offset+g.Type.Size && g.Offset < end }
		if s.canHold(f.Type, depth-1) && !slices.ContainsFunc(fields, overlaps) {
			fields = append(fields, f)
		}
	}
	s.holders[key] = fields
	return fields
}

// find adds the bodies that v is, lists or embeds.
func (s *bodySearch) find(v object.Value, depth int) {
	switch {
	case v.Is("hkpRigidBody"), v.Is("hknpBodyCinfo"):
		s.add(&Body{value: v})
	case v.Is("hknpPhysicsSystemData"):
		checkCount(len(s.bodies) + v.Get("bodyCinfos").Len())
		for i, cinfo := range v.Get("bodyCinfos").Each {
			s.inSystem[cinfo.Item] = true
			s.add(&Body{value: cinfo, system: v, index: i})
		}
	default:
		for _, f := range s.embedded(v.Type, depth) {
			s.find(v.Member(&f), depth-1)
		}
	}
}

func (s *bodySearch) add(b *Body) {
	checkCount(len(s.bodies))
	b.read(len(s.bodies))
	s.bodies = append(s.bodies, b)
}
