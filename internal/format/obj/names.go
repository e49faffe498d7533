package obj

import (
	"strings"

	"github.com/hkxkit/hkxkit/internal/scene"
)

// openObject handles an o line.
func (p *parser) openObject(names []string) {
	p.object, p.freshGroup = nil, ""
	if len(names) > 0 {
		p.object = p.open(withoutNamespace(strings.Join(names, " "), isShapeName))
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
	case list == "off": // Blender's name for the faces outside an object's vertex groups
		p.enter(p.lastHolder())
	case p.partOfList[list] != nil:
		p.enter(p.partOfList[list])
	default:
		p.partOfList[list] = p.open(name)
		p.enter(p.partOfList[list])
	}
}

// shapeAmong returns the name of a shape from a list of groups, which Maya fills with the object's parents.
// Any other list is one name with spaces.
func (p *parser) shapeAmong(names []string) (shape string, found bool) {
	for _, name := range names {
		switch name = withoutNamespace(name, isShapeName); {
		case !isShapeName(name):
		case !found:
			shape, found = name, true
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
	if old != nil && old.lastSeen < 0 && old != p.lastHolder() {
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
	q := &part{name: name, lastSeen: -1}
	p.parts, p.partOf[name] = append(p.parts, q), q
	return q
}

func (p *parser) enter(q *part) {
	p.current = q
	if n := len(p.blocks); n > 0 {
		last := &p.blocks[n-1]
		if last.closed = true; last.before == nil {
			last.before = q
		}
	}
}

// target returns the part that takes a face or a point.
func (p *parser) target() *part {
	q := p.current
	if q == nil {
		q = p.unnamed()
	}
	// A copy brings vertices of its own. Without any, the name goes on with the earlier part.
	if q.lastSeen < 0 && q.namesake != nil && q.namesake.lastSeen == len(p.vertices) {
		q, p.current = q.namesake, q.namesake
	}
	q.lastSeen, p.freshGroup = len(p.vertices), ""
	return q
}

func (p *parser) unnamed() *part {
	if q := p.partOf[""]; q != nil {
		return q
	}
	return p.newPart("")
}

func (p *parser) useMaterial(name string) {
	// Blender's material groups are named <object>_<material>, and follow the object's vertices.
	object, isMaterialGroup := strings.CutSuffix(p.freshGroup, "_"+name)
	if owner := p.lastHolder(); isMaterialGroup && owner != nil && strings.HasPrefix(owner.name, object) {
		p.current = owner
	}
	if name == "(null)" || name == "None" {
		name = ""
	}
	p.material = withoutNamespace(name, isSurfaceName)
}

// withoutNamespace drops the "file:" that Maya puts before the names of what it imports.
func withoutNamespace(name string, known func(string) bool) string {
	if i := strings.LastIndexByte(name, ':'); i >= 0 && !known(name) && known(name[i+1:]) {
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
