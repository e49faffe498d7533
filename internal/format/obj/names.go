package obj

import (
	"strings"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// openObject handles an o line.
func (p *parser) openObject(names []string) {
	p.object = nil
	p.freshGroup = ""
	if len(names) > 0 {
		p.object = p.open(withoutNamespace(strings.Join(names, " "), isShapeName))
		p.object.standsAlone = true
	}
	p.enter(p.object)
}

// openGroup handles a g line. Under an o line a group only divides the object, unless it names another shape.
func (p *parser) openGroup(names []string) {
	list := strings.Join(names, " ")
	name, isShape := p.shapeAmong(names)
	p.freshGroup = list
	switch {
	case p.object != nil && (!isShape || sameShape(name, p.object.name)), list == "", list == "default":
		p.enter(p.object)
		return
	case list == "off": // Blender's name for the faces outside an object's vertex groups
		p.noteVertexGroups()
		p.enter(p.lastHolder())
		return
	case p.partOfList[list] == nil:
		p.partOfList[list] = p.open(name)
		p.partOfList[list].standsAlone = isShape
	}
	if p.object != nil {
		p.object.standsAlone = false
	}
	p.enter(p.partOfList[list])
	if !isShape && p.noteVertexGroups() {
		p.groupOwner = p.lastHolder()
	}
}

// noteVertexGroups reports whether a g line may be one of Blender's vertex groups. With Object Groups, Blender writes
// an object's name as a group, then its vertices, and then its faces under the names of their vertex groups.
func (p *parser) noteVertexGroups() bool {
	holder := p.lastHolder()
	if holder == nil || p.blocks[0].under == nil {
		return false
	}
	if holder.isEmpty() && (p.fromBlender || isShapeName(holder.name)) {
		holder.hasVertexGroups = true
	}
	return holder.hasVertexGroups
}

// shapeAmong returns the name of a shape from a list of groups, which Maya fills with the object's parents.
// Any other list is one name with spaces.
func (p *parser) shapeAmong(names []string) (shape string, found bool) {
	for _, name := range names {
		name = withoutNamespace(name, isShapeName)
		switch {
		case !isShapeName(name):
		case !found:
			shape = name
			found = true
		case !sameShape(name, shape):
			p.warnOnce("a group that names several shapes is read as the first", ", here "+shape+"; clear the objects' parents if that is wrong")
		}
	}
	if !found {
		return strings.Join(names, " "), false
	}
	return shape, true
}

// open returns an empty part for a name. Whether a repeated name is a copy shows only at its first face.
func (p *parser) open(name string) *part {
	old := p.partOf[name]
	if old != nil && old.isEmpty() && old != p.lastHolder() {
		return old
	}
	q := p.newPart(name)
	q.namesake = old
	return q
}

// lastHolder returns the part under whose name the latest vertices stand, if any.
func (p *parser) lastHolder() *part {
	if len(p.blocks) == 0 {
		return nil
	}
	return p.blocks[len(p.blocks)-1].under
}

func (p *parser) newPart(name string) *part {
	q := &part{name: name, lastSeen: never}
	p.parts = append(p.parts, q)
	p.partOf[name] = q
	return q
}

func (p *parser) enter(q *part) {
	p.current = q
	p.groupOwner = nil
	if len(p.blocks) == 0 {
		return
	}
	last := &p.blocks[len(p.blocks)-1]
	last.closed = true
	if last.before == nil {
		last.before = q
	}
}

// target returns the part that takes a face or a point.
func (p *parser) target() *part {
	if p.groupOwner != nil {
		p.current = p.groupOwner
	}
	q := p.current
	if q == nil {
		q = p.unnamed()
	}
	// A copy brings vertices of its own. Without any, the name goes on with the earlier part.
	if q.isEmpty() && q.namesake != nil && q.namesake.lastSeen == len(p.vertices) {
		q = q.namesake
		p.current = q
	}
	q.lastSeen = len(p.vertices)
	p.freshGroup = ""
	return q
}

func (p *parser) unnamed() *part {
	if q, known := p.partOf[""]; known {
		return q
	}
	return p.newPart("")
}

func (p *parser) useMaterial(name string) {
	// Blender's material groups are named <object>_<material>, and follow the object's vertices.
	object, isMaterialGroup := strings.CutSuffix(p.freshGroup, "_"+name)
	owner := p.lastHolder()
	if isMaterialGroup && owner != nil && strings.HasPrefix(owner.name, object) {
		p.current = owner
	}
	if name == "(null)" || name == "None" {
		name = ""
	}
	p.material = withoutNamespace(name, isSurfaceName)
	p.materialOwner = nil
}

// withoutNamespace drops the "file:" that Maya puts before the names of what it imports.
func withoutNamespace(name string, known func(string) bool) string {
	i := strings.LastIndexByte(name, ':')
	if i >= 0 && !known(name) && known(name[i+1:]) {
		return name[i+1:]
	}
	return name
}

func isShapeName(name string) bool {
	_, ok := scene.ParseObjectName(name)
	return ok
}

func isSurfaceName(name string) bool {
	_, ok := scene.ParseSurface(name)
	return ok
}

func sameShape(a, b string) bool {
	first, isShape := scene.ParseObjectName(a)
	second, _ := scene.ParseObjectName(b)
	return isShape && first == second
}
