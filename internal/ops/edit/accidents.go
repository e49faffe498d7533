package edit

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// nameLabel finds what follows the number, but not the mesh's name that some exporters add.
var nameLabel = regexp.MustCompile(`(?i)^[a-z]+_(?:new_)?\d+_?(.*?)(?:\.\d+)*(?:_?(?:mesh|hull|box|sphere|capsule|cylinder)(?:_\d+.*)?)?$`)

func labelOf(name string) string {
	if m := nameLabel.FindStringSubmatch(name); m != nil {
		return strings.ToLower(m[1])
	}
	return ""
}

// warnOfAnotherFile compares the bodies that the objects name, and the space that they fill, with the file's.
func (r *Result) warnOfAnotherFile(claims [][]claim, s *scene.Scene, sharesVertices bool) {
	was := geom.EmptyBox()
	is := geom.EmptyBox()
	var misnamed []string
	for number, rivals := range claims {
		for _, c := range rivals {
			if c.isNew {
				continue
			}
			old := s.Shapes[number]
			was = was.Union(old.Bounds())
			is = is.Union(c.object.Bounds())
			got := labelOf(c.object.Name)
			want := labelOf(old.Name)
			if got != "" && (want == "" || !strings.HasPrefix(got, want)) {
				misnamed = append(misnamed, fmt.Sprintf("%s is %s here", c.object.Name, old.Name))
			}
		}
	}
	const suspicion = "the model may have come from another file"
	growth := is.Diagonal() / was.Diagonal()
	switch {
	case misnamed != nil:
		r.warn("%s: %s", suspicion, words.List(misnamed))
	case sharesVertices || is.Empty():
	case growth > 3 || growth < 1.0/3:
		r.warn("%s, or be in other units: it measures %s across, and the shapes that it replaces %s", suspicion, words.Length(is.Diagonal()), words.Length(was.Diagonal()))
	case geom.Distance(is.Center(), was.Center()) > was.Diagonal():
		r.warn("%s: it lies %s from the shapes that it replaces", suspicion, words.Length(geom.Distance(is.Center(), was.Center())))
	}
}
