package edit

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// claim is an object that bears a shape's number.
type claim struct {
	object *scene.Object
	kind   scene.Kind
	isNew  bool // a new part beside the shape
}

// claimsOf sorts a model's objects by shape number. An object that names no decoded shape is an error.
func claimsOf(objects []*scene.Object, s *scene.Scene) ([][]claim, error) {
	claims := make([][]claim, len(s.Shapes))
	var strays []string
	for _, o := range objects {
		name, ok := scene.ParseObjectName(o.Name)
		if !ok || name.Number >= len(s.Shapes) || s.Shapes[name.Number].Geometry == nil {
			strays = append(strays, strconv.Quote(o.Name))
			continue
		}
		kind := name.Kind
		if old := s.Shapes[name.Number]; fallbackName.MatchString(o.Name) && old.Body != nil && old.Body.Motion != scene.Static {
			// A name that Blender gave doesn't give a moving body a mesh.
			kind = old.Geometry.Kind
		}
		claims[name.Number] = append(claims[name.Number], claim{object: o, kind: kind, isNew: name.New})
	}
	if strays != nil {
		return nil, refuseStrays(strays, s)
	}
	for _, rivals := range claims {
		// Blender gives the copy, not the original, a longer name.
		slices.SortStableFunc(rivals, func(a, b claim) int { return copyNumber(a.object.Name) - copyNumber(b.object.Name) })
	}
	return claims, nil
}

func refuseStrays(strays []string, s *scene.Scene) error {
	var expected []string
	for _, shape := range s.Decoded() {
		expected = append(expected, shape.Name)
	}
	return refuse("no shape matches its object %s; the names expected are %s. Check that it was exported from this file, name a new part like hull_new_0, skip an object with the option Ignore, or make new collision with hkx build",
		words.List(strays), cmp.Or(words.List(expected), "none"))
}

var copySuffix = regexp.MustCompile(`\.(\d{1,6})$`)

// copyNumber returns the number that Blender put after the name of a copy, or 0.
func copyNumber(name string) int {
	m := copySuffix.FindStringSubmatch(name)
	if m == nil {
		return 0
	}
	n, _ := strconv.Atoi(m[1]) // six digits always parse
	return n
}
