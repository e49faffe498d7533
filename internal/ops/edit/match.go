package edit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// claim is an object that bears a shape's number.
type claim struct {
	*scene.Object
	scene.ObjectName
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
		claims[name.Number] = append(claims[name.Number], claim{o, name})
	}
	if strays != nil {
		var expected []string
		for _, shape := range s.Decoded() {
			expected = append(expected, shape.Name)
		}
		return nil, fmt.Errorf("no shape matches its object %s; the names expected are %s. Name a new part like hull_new_0, skip an object with --ignore, or make new collision with hkx build",
			words.List(strays), cmp.Or(words.List(expected), "none"))
	}
	for _, rivals := range claims {
		// Blender gives the copy, not the original, a longer name.
		slices.SortStableFunc(rivals, func(a, b claim) int { return copyNumber(a.Name) - copyNumber(b.Name) })
	}
	return claims, nil
}

var (
	copySuffix = regexp.MustCompile(`\.(\d{1,6})$`)
	// nameLabel finds what follows the number, but not the mesh's name that some exporters add.
	nameLabel = regexp.MustCompile(`(?i)^[a-z]+_(?:new_)?\d+_?(.*?)(?:\.\d+)*(?:_?(?:mesh|hull|box|sphere|capsule|cylinder)(?:_\d+.*)?)?$`)
)

func copyNumber(name string) int {
	if m := copySuffix.FindStringSubmatch(name); m != nil {
		n, _ := strconv.Atoi(m[1]) // six digits always parse
		return n
	}
	return 0
}

func labelOf(name string) string {
	if m := nameLabel.FindStringSubmatch(name); m != nil {
		return strings.ToLower(m[1])
	}
	return ""
}

// warnOfAnotherFile compares the bodies that the objects name, and the space that they fill, with the file's.
// Familiar says whether any vertex is where the file has one.
func (r *Result) warnOfAnotherFile(claims [][]claim, s *scene.Scene, familiar bool) {
	was, is := geom.EmptyBox(), geom.EmptyBox()
	var misnamed []string
	for number, rivals := range claims {
		for _, c := range rivals {
			if c.New {
				continue
			}
			old := s.Shapes[number]
			was, is = was.Union(old.Bounds()), is.Union(c.Bounds())
			if got, want := labelOf(c.Name), labelOf(old.Name); got != "" && (want == "" || !strings.HasPrefix(got, want)) {
				misnamed = append(misnamed, fmt.Sprintf("%s is %s here", c.Name, old.Name))
			}
		}
	}
	const suspicion = "the model may have come from another file"
	growth := is.Diagonal() / was.Diagonal()
	switch {
	case misnamed != nil:
		r.warn("%s: %s", suspicion, words.List(misnamed))
	case familiar || is.Empty():
	case growth > 3 || growth < 1.0/3:
		r.warn("%s, or be in other units: it measures %s across, and the shapes that it replaces %s", suspicion, words.Length(is.Diagonal()), words.Length(was.Diagonal()))
	case geom.Distance(is.Center(), was.Center()) > was.Diagonal():
		r.warn("%s: it lies %s from the shapes that it replaces", suspicion, words.Length(geom.Distance(is.Center(), was.Center())))
	}
}
