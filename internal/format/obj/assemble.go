package obj

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom/polygon"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// model turns the parts into objects, each with vertices of its own.
func (p *parser) model() *scene.Model {
	p.shareOutUnused()
	m := &scene.Model{}
	renamed := make([]uint32, len(p.vertices)) // for the part in hand, each vertex's new index plus one
	for _, q := range p.parts {
		used := q.corners
		if len(used) == 0 {
			used = q.points
		}
		if len(used) == 0 {
			continue
		}
		o := &scene.Object{Name: q.name}
		if len(p.parts) == 1 {
			o.Vertices = slices.Grow(o.Vertices, len(p.vertices))
		}
		for _, v := range used {
			if renamed[v] == 0 {
				o.Vertices = append(o.Vertices, p.vertices[v])
				renamed[v] = uint32(len(o.Vertices))
			}
		}
		p.triangulate(q, o, renamed)
		p.warnOfLoose(q, renamed)
		o.InheritsMaterial = !q.namesMaterial && len(o.Materials) > 0 && o.Materials[0] != ""
		for _, v := range used {
			renamed[v] = 0
		}
		m.Objects = append(m.Objects, o)
	}
	m.Empty = p.emptyNames(m.Objects)
	m.Warnings = p.warnings
	return m
}

// emptyNames lists the parts that got no geometry, but for those that are only another name of an object that did.
func (p *parser) emptyNames(objects []*scene.Object) []string {
	names := map[string]bool{}
	shapes := map[scene.ObjectName]bool{}
	for _, o := range objects {
		names[o.Name] = true
		shape, isShape := scene.ParseObjectName(o.Name)
		shapes[shape] = isShape
	}
	var empty []string
	for _, q := range p.parts {
		shape, _ := scene.ParseObjectName(q.name)
		if q.standsAlone && !names[q.name] && !shapes[shape] {
			names[q.name] = true
			empty = append(empty, q.name)
		}
	}
	return empty
}

// shareOutUnused gives the vertices that nothing refers to, as points, to the part that they were written for.
func (p *parser) shareOutUnused() {
	userOf := make([]*part, len(p.vertices))
	for _, q := range p.parts {
		for _, indices := range [][]uint32{q.points, q.corners} {
			for _, v := range indices {
				userOf[v] = q
			}
		}
	}
	for _, b := range p.blocks {
		var owner *part
		firstUsed := slices.IndexFunc(userOf[b.first:b.end], func(q *part) bool { return q != nil })
		if firstUsed >= 0 {
			owner = userOf[b.first+firstUsed]
		} else {
			owner = p.ownerOf(b)
		}
		for v := b.first; v < b.end; v++ {
			if userOf[v] != nil {
				owner = userOf[v]
			} else {
				owner.points = append(owner.points, uint32(v))
			}
		}
	}
}

// ownerOf follows the habit that the file's first vertices show: names before vertices, or after them.
func (p *parser) ownerOf(b block) *part {
	switch {
	case b.before != nil && (b.under == nil || p.blocks[0].under == nil):
		return b.before
	case b.under != nil:
		return b.under
	}
	return p.unnamed()
}

func (p *parser) triangulate(q *part, o *scene.Object, renamed []uint32) {
	count := len(q.corners) - 2*len(q.faces)
	o.Triangles = slices.Grow(o.Triangles, count)
	o.MaterialOf = slices.Grow(o.MaterialOf, count)
	corners := q.corners
	runs := q.materials
	materialOf := map[string]uint32{}
	var material uint32
	for i, f := range q.faces {
		if len(runs) > 0 && runs[0].firstFace == i {
			name := runs[0].name
			if _, known := materialOf[name]; !known {
				materialOf[name] = uint32(len(o.Materials))
				o.Materials = append(o.Materials, name)
			}
			material = materialOf[name]
			runs = runs[1:]
		}
		var clean bool
		o.Triangles, clean = polygon.Triangulate(o.Triangles, p.vertices, corners[:f.corners])
		if !clean {
			p.line = int(f.line)
			p.warnOnce("a face crosses itself or is badly twisted, so its triangles may overlap; triangulate it before exporting", "")
		}
		for range f.corners - 2 {
			o.MaterialOf = append(o.MaterialOf, material)
		}
		corners = corners[f.corners:]
	}
	for i, t := range o.Triangles {
		o.Triangles[i] = [3]uint32{renamed[t[0]] - 1, renamed[t[1]] - 1, renamed[t[2]] - 1}
	}
}

func (p *parser) warnOfLoose(q *part, renamed []uint32) {
	if len(q.faces) == 0 {
		return
	}
	loose := slices.DeleteFunc(q.points, func(v uint32) bool { return renamed[v] != 0 })
	slices.Sort(loose)
	count := len(slices.Compact(loose))
	if count > 0 {
		p.warnings = append(p.warnings, fmt.Sprintf("object %q: vertices that belong to no face are left out (%d); give them faces to keep them", q.name, count))
	}
}
