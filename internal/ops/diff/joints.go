package diff

import (
	"cmp"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// joint is a joint, its stored copies, and its two bodies as the second file has them.
type joint struct {
	*scene.Joint
	sources []physics.JointSource
	bodies  [2]*scene.Body
}

func (j *joint) name() string { return scene.NodeName("joint", j.Number, j.Name) }

func (j *joint) ends() string { return endName(j.A) + " to " + endName(j.B) }

func endName(b *scene.Body) string {
	if b == nil {
		return "the world"
	}
	return scene.NodeName("body", b.Number, b.Name)
}

func (j *joint) fields(of func(physics.JointSource) []object.Value) (fields []object.Value) {
	for _, source := range j.sources {
		fields = append(fields, of(source)...)
	}
	return fields
}

func (c *comparison) gatherJoints(m *physics.World, partners map[*scene.Body]*scene.Body) (joints []*joint) {
	for _, j := range m.Joints {
		joints = append(joints, &joint{j.Joint, j.Sources, [2]*scene.Body{cmp.Or(partners[j.A], j.A), cmp.Or(partners[j.B], j.B)}})
		for _, source := range j.Sources {
			c.walk.own(source.Holder, source.Data)
		}
	}
	return joints
}

func (c *comparison) compareJoints(partners map[*scene.Body]*scene.Body) {
	type identity struct {
		bodies [2]*scene.Body
		name   string
		frame  geom.Affine
	}
	m := newMatching(c.gatherJoints(c.a.World, partners), c.gatherJoints(c.b.World, partners))
	m.byKey(func(j *joint) any { return identity{j.bodies, j.Name, j.FrameA} })
	m.byKey(func(j *joint) any { return j.bodies })
	m.byKey(func(j *joint) any { return identity{bodies: [2]*scene.Body{j.bodies[0]}, name: j.Name} })
	lone := func(kind Kind) func(*joint) {
		return func(j *joint) { c.add(j.name(), said(kind, "%s (%s, %s)", kind, j.Kind, j.ends())) }
	}
	m.each(lone(Removed), lone(Added), c.compareJoint)
	if m.reordered() {
		c.add("the joints", said(Reordered, "in another order"))
	}
}

func (c *comparison) compareJoint(a, b *joint) {
	explain := func(of func(physics.JointSource) []object.Value) { c.walk.skip(a.fields(of), b.fields(of)) }
	explain(physics.JointSource.TieFields)
	if a.Name != b.Name {
		c.add(b.name(), valued(Setting, "name", a.Name, b.Name))
	}
	if a.bodies != b.bodies {
		c.add(b.name(), valued(Setting, "joins", a.ends(), b.ends()))
	}
	if a.Kind != b.Kind {
		c.add(b.name(), valued(OtherKind, "changed kind:", a.Kind, b.Kind))
		return
	}
	for side, frames := range [][2]geom.Affine{{a.FrameA, b.FrameA}, {a.FrameB, b.FrameB}} {
		if move, moved := movement(frames[0], frames[1], geom.Vec{}); moved && a.HasFrames && b.HasFrames {
			move.Message = []string{"its pivot on the child ", "its pivot on the parent "}[side] + move.Message
			c.add(b.name(), move)
			explain(physics.JointSource.FrameFields)
		}
	}
	for _, name := range limitNames(a, b) {
		if before, after := a.limit(name), b.limit(name); !slices.EqualFunc(before, after, func(x, y float64) bool { return math.Abs(x-y) < 1e-6 }) {
			c.add(b.name(), valued(Setting, name+" limit in radians", before, after))
			explain(func(s physics.JointSource) []object.Value { return s.LimitFields(name) })
		}
	}
	for i := range min(len(a.sources), len(b.sources)) {
		c.walk.later(a.sources[i].Holder, b.sources[i].Holder)
		c.walk.later(a.sources[i].Data, b.sources[i].Data)
	}
}

func limitNames(a, b *joint) (names []string) {
	for _, l := range slices.Concat(a.Limits, b.Limits) {
		if !slices.Contains(names, l.Name) {
			names = append(names, l.Name)
		}
	}
	return names
}

// limit returns the two ends of a limit, or nil.
func (j *joint) limit(name string) []float64 {
	for _, l := range j.Limits {
		if l.Name == name {
			return []float64{l.Min, l.Max}
		}
	}
	return nil
}
