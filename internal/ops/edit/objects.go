package edit

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// worldReach is farther from the origin than any game's world goes, in metres.
const worldReach = 1e9

// selection takes from models the objects that are to be used.
type selection struct {
	result *Result
	toFile geom.Affine
	axes   geom.Affine // from the file's to the model's
	ignore []string
	used   map[string]bool // the patterns that matched something
}

func newSelection(result *Result, o Options) *selection {
	axes := scene.ModelAxes(o.RawAxes)
	toFile := geom.Scaling(geom.Splat(o.Scale)).Mul(axes.Inverse())
	return &selection{result: result, toFile: toFile, axes: axes, ignore: o.Ignore, used: map[string]bool{}}
}

// objectsOf returns copies of a model's objects on the file's axes.
func (s *selection) objectsOf(model Model) ([]*scene.Object, error) {
	for _, warning := range model.Warnings {
		s.result.warnOfSource(model.Path, "%s", warning)
	}
	var objects []*scene.Object
	for _, found := range model.Objects {
		if s.ignores(found.Name) {
			continue
		}
		if isStartupCube(found) && len(model.Objects) > 1 {
			s.result.warnOfSource(model.Path, "skipped Blender's start-up Cube; delete it before you export the model")
			continue
		}
		moved := *found
		moved.Mesh = found.Transformed(s.toFile)
		if reach := moved.Bounds().Reach(); reach > worldReach {
			return nil, refuse("%s: object %q lies %.3g m from the origin, which no game world reaches; check the model's units", model.Path, found.Name, reach)
		}
		objects = append(objects, &moved)
	}
	return objects, nil
}

func refuseNoObjects(path string) error {
	return refuse("%s: none of its objects is left to use; if the option Ignore skips them, narrow the pattern", path)
}

// frameOf returns a node's place and axes as the file would have them.
func (s *selection) frameOf(node *scene.ModelNode) geom.Affine {
	return s.toFile.Mul(node.World).Mul(s.axes)
}

// ignores reports whether the user asked to skip a name.
func (s *selection) ignores(name string) bool {
	ignored := false
	for _, pattern := range s.ignore {
		if matches(pattern, name) {
			s.used[pattern] = true
			ignored = true
		}
	}
	return ignored
}

func (s *selection) warnOfUnusedPatterns(path string) {
	for _, pattern := range s.ignore {
		if !s.used[pattern] {
			s.result.warnOfSource(path, "the option Ignore %s matches no object", pattern)
		}
	}
}

// matches ignores letter case, and lets * pass over slashes, which mean nothing in a name. A malformed pattern matches nothing.
func matches(pattern, name string) bool {
	plain := func(text string) string { return strings.ReplaceAll(strings.ToLower(text), "/", "\x00") }
	matched, err := path.Match(plain(pattern), plain(name))
	return matched && err == nil
}

var cubeName = regexp.MustCompile(`(?i)^cube(_cube)?$`)

func isStartupCube(o *scene.Object) bool {
	const cubeTriangles = 12
	if !cubeName.MatchString(o.Name) || len(o.Triangles) != cubeTriangles || o.Bounds().Center() != (geom.Vec{}) {
		return false
	}
	offCorner := func(v geom.Vec) bool { return geom.Distance(geom.Abs(v), geom.Splat(1)) > printedPrecision }
	return !slices.ContainsFunc(o.Vertices, offCorner)
}

// printedPrecision covers the six decimals with which Blender writes an OBJ.
const printedPrecision = 1e-5

// precisionAt returns how far Blender's rounding can move a point in a scene that reaches so far from the origin.
func precisionAt(reach float64) float64 {
	const float32Step = 1.0 / (1 << 23)
	return printedPrecision + 4*float32Step*reach
}
