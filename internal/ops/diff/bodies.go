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
	*physics.Body
	leaves []*leaf
	shapes uint64 // a hash of their geometry
	box    geom.Box
}

func (b *body) name() string { return scene.NodeName("body", b.Number, b.Name) }

// gather returns a file's bodies and the shapes that none holds, and takes them all out of the plain walk over the fields.
func (c *comparison) gather(m *physics.World) (bodies []*body, loose []*leaf) {
	for _, b := range m.Bodies {
		bodies = append(bodies, &body{Body: b, box: geom.EmptyBox()})
		records := b.Records()
		c.walk.own(records[:]...)
	}
	hashes := map[*scene.Geometry]uint64{}
	for _, root := range m.Shapes.Roots {
		for n := range root.Each {
			records := n.Records()
			if c.walk.own(records[:]...); n.Scene.Shape == nil {
				continue
			}
			if l := newLeaf(n, hashes); n.Body == nil {
				loose = append(loose, l)
			} else {
				b := bodies[n.Body.Number]
				b.leaves, b.shapes, b.box = append(b.leaves, l), b.shapes+l.hash, b.box.Union(l.box)
			}
		}
	}
	return bodies, loose
}

// compareBodies compares the bodies and all shapes, and returns the partner of each of the first file's bodies.
func (c *comparison) compareBodies() map[*scene.Body]*scene.Body {
	bodiesA, looseA := c.gather(c.a.World)
	bodiesB, looseB := c.gather(c.b.World)
	type identity struct {
		name   string
		world  geom.Affine
		shapes uint64
	}
	m := newMatching(bodiesA, bodiesB)
	m.byKey(func(b *body) any { return identity{b.Name, b.World, b.shapes} })
	m.byCost(func(a, b *body) float64 {
		// Another exporter rounds otherwise.
		if apart := geom.Distance(a.World.T, b.World.T) + boxesApart(a.box, b.box); a.Name == b.Name && apart < 0.001 {
			return apart
		}
		return math.Inf(1)
	})
	m.byKey(func(b *body) any { return identity{name: b.Name, shapes: b.shapes} })
	m.byKey(func(b *body) any { return identity{name: b.Name, world: b.World} })
	m.byKey(func(b *body) any {
		if b.Name == "" {
			return nil
		}
		return b.Name
	})
	m.byKey(func(b *body) any { return identity{world: b.World, shapes: b.shapes} })
	m.byKey(func(b *body) any { return b.shapes })
	m.byPlace()

	partners := map[*scene.Body]*scene.Body{}
	m.each(
		func(b *body) { c.add(b.name(), said(Removed, "removed, with %s", words.Count(len(b.leaves), "shape"))) },
		func(b *body) { c.add(b.name(), said(Added, "added, with %s", words.Count(len(b.leaves), "shape"))) },
		func(a, b *body) {
			partners[a.Body.Body] = b.Body.Body
			c.compareBody(a, b)
		})
	if m.reordered() {
		c.add("the bodies", said(Reordered, "in another order"))
	}
	c.compareShapes("the shapes", looseA, looseB)
	return partners
}

func (c *comparison) compareBody(a, b *body) {
	c.walk.skip(a.TieFields(), b.TieFields())
	if a.Name != b.Name {
		c.add(b.name(), valued(Setting, "name", a.Name, b.Name))
	}
	if a.Motion != b.Motion {
		c.add(b.name(), valued(Setting, "motion", string(a.Motion), string(b.Motion)))
		c.walk.skip(a.MotionFields(), b.MotionFields())
	}
	if move, moved := movement(a.World, b.World, geom.Vec{}); moved {
		c.add(b.name(), move)
		c.walk.skip(a.PlacementFields(), b.PlacementFields())
	}
	for _, s := range physics.Settings {
		if before, after := settingOf(a.Body.Body, s), settingOf(b.Body.Body, s); settingsDiffer(s, before, after) {
			c.add(b.name(), valued(Setting, string(s), before, after))
			c.walk.skip(a.SettingFields(s), b.SettingFields(s))
		}
	}
	if c.compareShapes("the shapes of "+b.name(), a.leaves, b.leaves) {
		c.walk.skip(a.SolidFields(), b.SolidFields())
	}
	for i, record := range a.Records() {
		c.walk.tie(record, b.Records()[i])
		c.walk.later(record, b.Records()[i])
	}
}

func settingOf(b *scene.Body, s physics.Setting) *float64 {
	return map[physics.Setting]*float64{physics.Mass: b.Mass, physics.Friction: b.Friction, physics.Restitution: b.Restitution, physics.Filter: new(float64(b.Filter))}[s]
}

func settingsDiffer(s physics.Setting, a, b *float64) bool {
	if a == nil || b == nil {
		return a != b
	}
	// Some versions store a mass and others its inverse, which rounds differently.
	return *a != *b && (s != physics.Mass || math.Abs(*a-*b) > 3e-7*math.Abs(*a))
}
