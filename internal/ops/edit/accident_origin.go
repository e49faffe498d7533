package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// anotherFile notices a model that was exported from another file than the one that it is put into.
func (r review) anotherFile() string {
	for _, sign := range []func() string{r.otherNames, r.otherNodes, r.otherShapes, r.otherPlace} {
		if evidence := sign(); evidence != "" {
			return "the model seems to come from another file: " + evidence + "; check the two paths, or make new collision from it with hkx build"
		}
	}
	return ""
}

// nameLabel finds what follows the number, but not the mesh's name that some exporters add.
var nameLabel = regexp.MustCompile(`(?i)^[a-z]+_(?:new_)?\d+_?(.*?)(?:\.\d+)*(?:_?(?:mesh|hull|box|sphere|capsule|cylinder)(?:_\d+.*)?)?$`)

func labelOf(name string) string {
	if m := nameLabel.FindStringSubmatch(name); m != nil {
		return strings.ToLower(m[1])
	}
	return ""
}

// otherNames compares the bodies that objects and nodes are named after with the file's. A few may have been renamed.
func (r review) otherNames() string {
	var differing []string
	agreeing := 0
	compare := func(inModel, inFile string) {
		got := labelOf(inModel)
		want := labelOf(inFile)
		if got != "" && (want == "" || !strings.HasPrefix(got, want)) {
			differing = append(differing, fmt.Sprintf("%s is %s here", inModel, inFile))
		} else if got != "" || want == "" {
			agreeing++
		}
	}
	for _, each := range r.replacements {
		// No export has this kind, so the user chose the name.
		if each.kind != scene.Hulls {
			compare(each.object.Name, each.old.Name)
		}
	}
	for _, body := range r.file.Bodies {
		for _, n := range r.rig.bodies[body.Number] {
			compare(n.name, bodyName(body))
		}
	}
	if len(differing) == 0 || len(differing) < agreeing {
		return ""
	}
	return words.List(differing)
}

// otherNodes notices bodies and joints that no export of this file has. Users rename shapes, but have no reason to rename these.
func (r review) otherNodes() string {
	if r.sharesVertices() {
		return ""
	}
	for _, body := range r.file.Bodies {
		nodes := r.rig.bodies[body.Number]
		if len(nodes) > 0 && nodes[0].parsed.Label == "" && body.Name != "" {
			return fmt.Sprintf("%s is %s here", nodes[0].name, bodyName(body))
		}
	}
	if len(r.rig.strays) > 0 && !r.allKeepTriangles() {
		return "this one has no " + r.rig.strays[0].name
	}
	return ""
}

// otherShapes notices objects that look like an export and have next to nothing in common with the shapes of their numbers.
func (r review) otherShapes() string {
	if r.sharesVertices() || len(r.newParts) > 0 {
		return ""
	}
	for number, each := range r.replacements {
		// An export numbers its objects from 0.
		if each.old.Number != number || !each.looksExported() {
			return ""
		}
	}
	// The fewer the objects, the more each must differ, since a user can replace one or two with anything.
	needed := max(1, 4-len(r.replacements))
	var foreign []string
	for _, each := range r.replacements {
		if each.differences() >= needed {
			foreign = append(foreign, fmt.Sprintf("%s is %s here", each.object.Name, each.old.Name))
		}
	}
	if 2*len(foreign) <= len(r.replacements) {
		return ""
	}
	return fmt.Sprintf("it shares no vertex with this one, and its kinds or surfaces differ (%s)", foreign[0])
}

// looksExported reports whether an object has a name and materials such as export gives.
func (r replacement) looksExported() bool {
	namesNoSurface := func(material string) bool {
		_, ok := scene.ParseSurface(material)
		return !ok
	}
	return r.kind != scene.Hulls && len(r.object.Materials) > 0 && !slices.ContainsFunc(r.object.Materials, namesNoSurface)
}

// differences counts which of its kind, its surfaces and its body's name an object has otherwise than the shape.
// It is 0 for one that may be the shape itself, or that only lacks the name.
func (r replacement) differences() (count int) {
	hasSurface := func(material string) bool {
		s, _ := scene.ParseSurface(material)
		return slices.Contains(r.old.Surfaces, s)
	}
	if r.kind != r.old.Geometry.Kind {
		count++
	}
	if !slices.ContainsFunc(r.object.Materials, hasSurface) {
		count++
	}
	label := labelOf(r.object.Name)
	switch {
	case count == 0:
		return 0
	case label != labelOf(r.old.Name):
		return count + 1
	case label != "" || len(r.object.Triangles) == len(r.old.Geometry.Triangles):
		return 0
	}
	return count
}

// otherPlace notices new geometry of about the right size that lies far from what it replaces.
func (r review) otherPlace() string {
	if r.sharesVertices() || r.allKeepTriangles() || r.wrongUnits() != "" {
		return ""
	}
	was, is := r.bounds()
	distance := geom.Distance(is.Center(), was.Center())
	if !(distance > max(was.Diagonal(), r.file.Bounds().Diagonal())*max(1, r.options.Scale)) {
		return ""
	}
	return fmt.Sprintf("it lies %s from the shapes that it replaces", words.Length(distance))
}
