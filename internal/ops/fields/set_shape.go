package fields

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

const (
	surfaceSetting = "surface"
	filterSetting  = "filter"
	radiusSetting  = "radius"
)

var shapeSettings = []string{surfaceSetting, filterSetting, radiusSetting}

// meshTolerance is how far a vertex may move when a mesh's tree is built anew for another radius.
const meshTolerance = 0.001

type shapePlan struct {
	numbers []int
	setting string
	whole   uint64  // the surface or the filter
	radius  float64 // in metres
}

func planShapes(d *document.Document, assignment Assignment) (plan, error) {
	name, setting, err := splitSetting(assignment.Path, shapePrefix, shapeSettings)
	if err != nil {
		return plan{}, err
	}
	p := shapePlan{setting: setting}
	p.numbers, err = chooseShapes(d, name, setting)
	if err != nil {
		return plan{}, err
	}
	if err := p.parse(assignment.Value); err != nil {
		return plan{}, err
	}
	return plan{read: p.read, write: p.write}, nil
}

// chooseShapes finds shapes by a number, or by a name or a pattern for them or for a group above them.
func chooseShapes(d *document.Document, name, setting string) ([]int, error) {
	pattern := scene.NewPattern(name)
	chosen := selection{byPattern: pattern.IsWild()}
	var names []string
	for number, leaf := range d.World.Shapes.Leaves {
		names = append(names, leaf.Name())
		if name == strconv.Itoa(number) || matchesAbove(pattern, leaf) {
			chosen.numbers = append(chosen.numbers, number)
		}
	}
	switch {
	case names == nil:
		return nil, fault.Errorf(fault.ErrNoMatch, "the file has no shapes; hkx dump shows the fields that it does have")
	case chosen.numbers == nil:
		return nil, fault.Errorf(fault.ErrNoMatch, "there is no shape %q; give a number, or a name that hkx info prints: %s", name, words.List(names))
	}
	editor := d.World.Shapes.Edit(d.File.Version, meshTolerance)
	obstacle := func(number int) error {
		leaf := d.World.Shapes.Leaves[number]
		switch {
		case leaf.Scene.Shape.Geometry == nil:
			return fmt.Errorf("%s is a %s, which hkxkit can't decode; set its fields by their paths from hkx dump", leaf.Name(), leaf.Scene.Class)
		case setting == filterSetting && leaf.Body == nil && !editor.HasOwnFilter(leaf):
			return fmt.Errorf("%s has no body, and this kind of shape has no filter of its own, so the file has no place for one", leaf.Name())
		}
		return nil
	}
	if err := chosen.narrow("shape", "has a "+setting, func(number int) bool { return obstacle(number) == nil }); err != nil {
		return nil, err
	}
	for _, number := range chosen.numbers {
		if err := obstacle(number); err != nil {
			return nil, err
		}
	}
	return chosen.numbers, nil
}

// matchesAbove leaves groups to names that spell them out, so that *_1 is no more than a shape.
func matchesAbove(pattern scene.Pattern, leaf *shape.Node) bool {
	if pattern.MatchesNode(leaf.Name()) {
		return true
	}
	for group := leaf.Parent; group != nil && !pattern.IsWild(); group = group.Parent {
		if pattern.MatchesNode(group.Name()) {
			return true
		}
	}
	return false
}

func (p *shapePlan) parse(text string) (err error) {
	const largestRadius = 1000
	switch p.setting {
	case filterSetting:
		p.whole, err = parseNumber(text, rawTypes["u32"])
	case surfaceSetting:
		p.whole, err = parseSurface(text)
	default:
		p.radius, err = parseFloat32(text)
		if err == nil && !(p.radius >= 0 && p.radius <= largestRadius) {
			err = fmt.Errorf("%s is out of range; give a radius in metres, from 0 to %d", text, largestRadius)
		}
	}
	return err
}

// parseSurface reads a surface's number, or its name in exported models.
func parseSurface(text string) (uint64, error) {
	surface, isName := scene.ParseSurface(unquote(text))
	switch {
	case isName && surface.HasFilter:
		return 0, errors.New("give the surface alone, and the filter with .filter")
	case isName:
		return surface.Value, nil
	}
	return parseNumber(text, rawTypes["u64"])
}

func (p shapePlan) read(d *document.Document) []Change {
	var changes []Change
	for _, number := range p.numbers {
		s := d.Scene.Shapes[number]
		changes = append(changes, Change{Path: shapePrefix + s.Name + "." + p.setting, Old: p.current(s)})
	}
	return changes
}

// current returns a shape's setting. That of a mesh whose triangles differ in it is a list.
func (p shapePlan) current(s *scene.Shape) json.RawMessage {
	if p.setting == radiusSetting {
		return radiusJSON(s.Geometry.Radius)
	}
	var values []uint64
	for _, surface := range s.Surfaces {
		switch {
		case p.setting == surfaceSetting:
			values = append(values, surface.Value)
		case surface.HasFilter:
			values = append(values, uint64(surface.Filter))
		default:
			values = append(values, uint64(s.Filter))
		}
	}
	slices.Sort(values)
	var numbers []string
	for _, value := range slices.Compact(values) {
		numbers = append(numbers, string(appendUnsigned(nil, value)))
	}
	if len(numbers) == 1 {
		return json.RawMessage(numbers[0])
	}
	return listJSON(numbers)
}

func radiusJSON(radius float64) json.RawMessage { return strconv.AppendFloat(nil, radius, 'f', -1, 32) }

func (p shapePlan) wanted() json.RawMessage {
	if p.setting == radiusSetting {
		return radiusJSON(p.radius)
	}
	return appendUnsigned(nil, p.whole)
}

func (p shapePlan) write(draft *document.Document) (changed bool, warnings []string, err error) {
	var leaves []*shape.Node
	for _, number := range p.numbers {
		if !bytes.Equal(p.current(draft.Scene.Shapes[number]), p.wanted()) {
			leaves = append(leaves, draft.World.Shapes.Leaves[number])
		}
	}
	editor := draft.World.Edit(draft.File.Version, meshTolerance)
	switch p.setting {
	case surfaceSetting:
		err = editor.Shapes.SetSurfaces(leaves, p.whole)
		warnings = editor.Shapes.Notes()
	case filterSetting:
		err = setFilters(editor, leaves, uint32(p.whole))
	default:
		err = editor.Shapes.SetRadii(leaves, p.radius)
		if err == nil {
			warnings, err = editor.Finish()
		}
		if slices.ContainsFunc(leaves, hasSkin) {
			warnings = append(warnings, draft.Scene.RadiusWarnings(p.radius)...)
		}
	}
	return leaves != nil, warnings, err
}

// hasSkin reports whether a shape's convex radius is a margin, and not its size.
func hasSkin(leaf *shape.Node) bool { return leaf.Scene.Shape.Geometry.Kind.HasMargin() }

// setFilters gives the filter to the body where a shape can have none of its own, if that changes no other shape.
func setFilters(editor *physics.Editor, leaves []*shape.Node, filter uint32) error {
	chosen := map[*shape.Node]bool{}
	throughBody := map[*scene.Body]*shape.Node{}
	var own []*shape.Node
	for _, leaf := range leaves {
		chosen[leaf] = true
		if editor.Shapes.HasOwnFilter(leaf) {
			own = append(own, leaf)
		} else {
			throughBody[leaf.Body] = leaf
		}
	}
	for _, other := range editor.World.Shapes.Leaves {
		leaf := throughBody[other.Body]
		if leaf != nil && !chosen[other] {
			body := scene.NodeName("body", leaf.Body.Number, leaf.Body.Name)
			return fmt.Errorf("%s can only have the filter of its body, which %s shares; set %s%s.filter", leaf.Name(), other.Name(), bodyPrefix, body)
		}
	}
	for body := range throughBody {
		if _, err := editor.World.Set(editor.World.BodyOf(body), physics.Filter, float64(filter)); err != nil {
			return err
		}
	}
	return editor.Shapes.SetFilters(own, filter)
}
