package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// joint is a joint, and its two bodies as the second file has them.
type joint struct {
	source *physics.Joint
	bodies [2]*scene.Body
}

func (j *joint) name() string { return j.source.NodeName() }

func (j *joint) ends() string { return endName(j.source.A) + " to " + endName(j.source.B) }

func endName(b *scene.Body) string {
	if b == nil {
		return "the world"
	}
	return scene.NodeName("body", b.Number, b.Name)
}

func (j *joint) fields(of func(physics.JointSource) []object.Value) (fields []object.Value) {
	for _, source := range j.source.Sources {
		fields = append(fields, of(source)...)
	}
	return fields
}

func (c *comparison) gatherJoints(m *physics.World, partners map[*scene.Body]*scene.Body) (joints []*joint) {
	for _, j := range m.Joints {
		bodies := [2]*scene.Body{cmp.Or(partners[j.A], j.A), cmp.Or(partners[j.B], j.B)}
		joints = append(joints, &joint{source: j, bodies: bodies})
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
	m.byKey(func(j *joint) any { return identity{bodies: j.bodies, name: j.source.Name, frame: j.source.FrameA} })
	m.byKey(func(j *joint) any { return j.bodies })
	m.byKey(func(j *joint) any { return identity{bodies: [2]*scene.Body{j.bodies[0]}, name: j.source.Name} })
	lone := func(kind Kind) func(*joint) {
		return func(j *joint) { c.add(j.name(), described(kind, "%s (%s, %s)", kind, j.source.Kind, j.ends())) }
	}
	m.each(lone(Removed), lone(Added), c.compareJoint)
	if m.reordered() {
		c.add("the joints", described(Reordered, "in another order"))
	}
}

func (c *comparison) compareJoint(first, second *joint) {
	a := first.source
	b := second.source
	name := second.name()
	explain := func(of func(physics.JointSource) []object.Value) { c.walk.skip(first.fields(of), second.fields(of)) }
	explain(physics.JointSource.TieFields)
	if a.Name != b.Name {
		c.add(name, valued(Setting, "name", a.Name, b.Name))
	}
	if first.bodies != second.bodies {
		c.add(name, valued(Setting, "joins", first.ends(), second.ends()))
	}
	if a.Kind != b.Kind {
		c.add(name, valued(OtherKind, "changed kind:", a.Kind, b.Kind))
		return
	}
	compareFrames := func(side string, before, after geom.Affine) {
		move, moved := movement(before, after, geom.Vec{})
		if moved && a.HasFrames && b.HasFrames {
			move.Message = "its pivot on the " + side + " " + move.Message
			c.add(name, move)
			explain(physics.JointSource.FrameFields)
		}
	}
	compareFrames("child", a.FrameA, b.FrameA)
	compareFrames("parent", a.FrameB, b.FrameB)
	for _, limit := range limitNames(a.Joint, b.Joint) {
		if change, changed := compareLimits(limit, a.Joint, b.Joint); changed {
			c.add(name, change)
			explain(func(s physics.JointSource) []object.Value { return s.LimitFields(limit) })
		}
	}
	for i := range min(len(a.Sources), len(b.Sources)) {
		c.walk.later(a.Sources[i].Holder, b.Sources[i].Holder)
		c.walk.later(a.Sources[i].Data, b.Sources[i].Data)
	}
}

func limitNames(a, b *scene.Joint) (names []string) {
	for _, l := range slices.Concat(a.Limits, b.Limits) {
		if !slices.Contains(names, l.Name) {
			names = append(names, l.Name)
		}
	}
	return names
}

func compareLimits(name string, a, b *scene.Joint) (change Change, changed bool) {
	const rounding = 1e-6
	before := endsOfLimit(a, name)
	after := endsOfLimit(b, name)
	if slices.EqualFunc(before, after, func(x, y float64) bool { return math.Abs(x-y) < rounding }) {
		return Change{}, false
	}
	change = valued(Setting, name+" limit in radians", before, after)
	if after != nil {
		change.gloss = fmt.Sprintf(", which is %g to %g degrees", inDegrees(after[0]), inDegrees(after[1]))
	}
	return change, true
}

func inDegrees(radians float64) float64 { return words.Rounded(radians*180/math.Pi, 3) }

// endsOfLimit returns nil for a limit that the joint lacks.
func endsOfLimit(j *scene.Joint, name string) []float64 {
	for _, l := range j.Limits {
		if l.Name == name {
			return []float64{l.Min, l.Max}
		}
	}
	return nil
}
