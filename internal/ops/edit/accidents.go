package edit

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// replacement is an object, and the shape whose place it takes.
type replacement struct {
	old    *scene.Shape
	object *scene.Object
	kind   scene.Kind
	shared float64 // the part of the object's vertices that the shape has too
}

// keepsTriangles reports whether the object looks like the shape itself, moved or bent.
func (r replacement) keepsTriangles() bool {
	return r.kind == r.old.Geometry.Kind && len(r.object.Triangles) == len(r.old.Geometry.Triangles)
}

// review looks at an inject for signs that it is not what the user meant.
type review struct {
	file         *scene.Scene
	replacements []replacement
	newParts     []*scene.Object
	rig          *rig
	options      Options
	precision    float64
}

// accidents returns warnings that name a likely cause and its remedy. One cause can leave several signs, so the first found explains the rest.
func (r review) accidents() []string {
	for _, check := range []func() string{r.wrongAxes, r.anotherFile, r.wrongUnits} {
		if warning := check(); warning != "" {
			return []string{warning}
		}
	}
	return r.outOfProportion()
}

// bounds returns the space that the replaced shapes filled, and that the objects fill.
func (r review) bounds() (was, is geom.Box) {
	was = geom.EmptyBox()
	is = geom.EmptyBox()
	for _, each := range r.replacements {
		was = was.Union(each.old.Bounds())
		is = is.Union(each.object.Bounds())
	}
	return was, is
}

func (r review) sharesVertices() bool {
	return slices.ContainsFunc(r.replacements, func(each replacement) bool { return each.shared > 0 })
}

// allKeepTriangles reports whether the model is the file's own, whatever was done to its shapes.
func (r review) allKeepTriangles() bool {
	return !slices.ContainsFunc(r.replacements, func(each replacement) bool { return !each.keepsTriangles() })
}

// outOfAllProportion is a factor of ten, the least that a slip of units or of the keyboard makes, less rounding.
const outOfAllProportion = 9.5

// unasked returns a change of size less what the option Scale explains. That option may as well undo the model's units.
func (r review) unasked(growth float64) float64 {
	rest := growth / r.options.Scale
	if max(rest, 1/rest) < max(growth, 1/growth) {
		return rest
	}
	return growth
}

// wrongUnits notices a model that is far larger or smaller as a whole than what it replaces.
func (r review) wrongUnits() string {
	was, is := r.bounds()
	if r.sharesVertices() || was.Diagonal() == 0 || is.Diagonal() == 0 {
		return ""
	}
	cause := "the model may have come from another file, or be in other units"
	suspect := 3.0
	if r.allKeepTriangles() {
		cause = "the model may be in other units"
		suspect = outOfAllProportion
	}
	growth := r.unasked(is.Diagonal() / was.Diagonal())
	if max(growth, 1/growth) <= suspect {
		return ""
	}
	return fmt.Sprintf("%s: it measures %s across, %s the shapes that it replaces; if it is not in metres, use the option Scale",
		cause, words.Length(is.Diagonal()), describeRatio(is.Diagonal()/was.Diagonal()))
}

func describeRatio(ratio float64) string {
	return fmt.Sprintf("%g times", words.Rounded(ratio, 3))
}

// outOfProportion notices single parts that grew or shrank beyond reason.
func (r review) outOfProportion() (warnings []string) {
	const remedy = "if that was not meant, check its scale and its units in the model"
	whole := r.file.Bounds().Diagonal()
	for _, each := range r.replacements {
		was := each.old.Bounds().Diagonal()
		is := each.object.Bounds().Diagonal()
		if was == 0 || is == 0 {
			continue
		}
		growth := r.unasked(is / was)
		switch {
		// A small part can well be replaced by a large one that fits the whole.
		case growth > outOfAllProportion && (each.keepsTriangles() || r.unasked(is/whole) > 2):
			warnings = append(warnings, fmt.Sprintf("%s grew %s, from %s to %s across; %s",
				each.object.Name, describeRatio(is/was), words.Length(was), words.Length(is), remedy))
		// What is left of a mesh after deleting most of it still has its vertices.
		case 1/growth > outOfAllProportion && (each.keepsTriangles() || each.shared == 0 && 1/growth > 5*outOfAllProportion):
			warnings = append(warnings, fmt.Sprintf("%s shrank %s, from %s to %s across; %s",
				each.object.Name, describeRatio(was/is), words.Length(was), words.Length(is), remedy))
		}
	}
	for _, o := range r.newParts {
		size := o.Bounds().Diagonal()
		if whole > 0 && r.unasked(size/whole) > outOfAllProportion {
			warnings = append(warnings, fmt.Sprintf("%s measures %s across, %s all of the file's shapes; %s", o.Name, words.Length(size), describeRatio(size/whole), remedy))
		}
	}
	const shown = 8
	if len(warnings) > shown {
		return append(warnings[:shown], fmt.Sprintf("%d more parts are out of proportion", len(warnings)-shown))
	}
	return warnings
}
