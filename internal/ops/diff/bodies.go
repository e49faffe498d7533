package diff

import (
	"math"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// body is a body and the shapes that it places.
type body struct {
	source *physics.Body
	leaves []*leaf
	shapes uint64 // a hash of their geometry
	box    geom.Box
}

func (b *body) name() string { return scene.NodeName("body", b.source.Number, b.source.Name) }

// gather returns a file's bodies and the shapes that none holds, and takes them all out of the plain walk over the fields.
func (c *comparison) gather(m *physics.World) (bodies []*body, loose []*leaf) {
	for _, b := range m.Bodies {
		bodies = append(bodies, &body{source: b, box: geom.EmptyBox()})
		records := b.Records()
		c.walk.own(records[:]...)
	}
	hashes := map[*scene.Geometry]uint64{}
	for _, root := range m.Shapes.Roots {
		for n := range root.Each {
			records := n.Records()
			c.walk.own(records[:]...)
			if n.Scene.Shape == nil {
				continue
			}
			l := newLeaf(n, hashes)
			if n.Body == nil {
				loose = append(loose, l)
				continue
			}
			b := bodies[n.Body.Number]
			b.leaves = append(b.leaves, l)
			b.shapes += l.hash
			b.box = b.box.Union(l.box)
		}
	}
	return bodies, loose
}

func matchBodies(a, b []*body) *matching[*body] {
	type identity struct {
		name   string
		world  geom.Affine
		shapes uint64
	}
	m := newMatching(a, b)
	m.byKey(func(b *body) any { return identity{name: b.source.Name, world: b.source.World, shapes: b.shapes} })
	m.byCost(func(a, b *body) float64 {
		const exportersRounding = 0.001
		apart := geom.Distance(a.source.World.T, b.source.World.T) + boxesApart(a.box, b.box)
		if a.source.Name == b.source.Name && apart < exportersRounding {
			return apart
		}
		return math.Inf(1)
	})
	m.byKey(func(b *body) any { return identity{name: b.source.Name, shapes: b.shapes} })
	m.byKey(func(b *body) any { return identity{name: b.source.Name, world: b.source.World} })
	m.byKey(func(b *body) any {
		if b.source.Name == "" {
			return nil
		}
		return b.source.Name
	})
	m.byKey(func(b *body) any { return identity{world: b.source.World, shapes: b.shapes} })
	m.byKey(func(b *body) any { return b.shapes })
	m.byPlace()
	return m
}

// compareBodies compares the bodies and all shapes, and returns the partner of each of the first file's bodies.
func (c *comparison) compareBodies() map[*scene.Body]*scene.Body {
	bodiesA, looseA := c.gather(c.a.World)
	bodiesB, looseB := c.gather(c.b.World)
	m := matchBodies(bodiesA, bodiesB)
	partners := map[*scene.Body]*scene.Body{}
	m.each(
		func(b *body) {
			c.add(b.name(), described(Removed, "removed, with %s", words.Count(len(b.leaves), "shape")))
		},
		func(b *body) {
			c.add(b.name(), described(Added, "added, with %s", words.Count(len(b.leaves), "shape")))
		},
		func(a, b *body) {
			partners[a.source.Body] = b.source.Body
			c.compareBody(a, b)
		})
	if m.reordered() {
		c.add("the bodies", described(Reordered, "in another order"))
	}
	c.compareShapes("the shapes", looseA, looseB)
	return partners
}

func (c *comparison) compareBody(first, second *body) {
	a := first.source
	b := second.source
	name := second.name()
	c.walk.skip(a.TieFields(), b.TieFields())
	if a.Name != b.Name {
		c.add(name, valued(Setting, "name", a.Name, b.Name))
	}
	if a.Motion != b.Motion {
		c.add(name, valued(Setting, "motion", string(a.Motion), string(b.Motion)))
		c.walk.skip(a.MotionFields(), b.MotionFields())
	}
	if move, moved := movement(a.World, b.World, geom.Vec{}); moved {
		c.add(name, move)
		c.walk.skip(a.PlacementFields(), b.PlacementFields())
	}
	for _, s := range physics.Settings {
		before := settingOf(a.Body, s)
		after := settingOf(b.Body, s)
		if settingsDiffer(s, before, after) {
			c.add(name, valued(Setting, string(s), before, after))
			c.walk.skip(a.SettingFields(s), b.SettingFields(s))
		}
	}
	solidChanged := c.compareShapes("the shapes of "+name, first.leaves, second.leaves)
	if solidChanged {
		c.walk.skip(a.SolidFields(), b.SolidFields())
	}
	for i, record := range a.Records() {
		c.walk.tie(record, b.Records()[i])
		c.walk.later(record, b.Records()[i])
	}
}

func settingOf(b *scene.Body, s physics.Setting) *float64 {
	switch s {
	case physics.Mass:
		return b.Mass
	case physics.Friction:
		return b.Friction
	case physics.Restitution:
		return b.Restitution
	}
	return new(float64(b.Filter))
}

func settingsDiffer(s physics.Setting, a, b *float64) bool {
	if a == nil || b == nil {
		return a != b
	}
	if s == physics.Mass {
		// Some versions store a mass and others its inverse, which rounds differently.
		const rounding = 3e-7
		return math.Abs(*a-*b) > rounding*math.Abs(*a)
	}
	return *a != *b
}
