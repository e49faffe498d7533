// Package edit holds the three ways of changing a file's geometry: repair, inject and build.
package edit

import (
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// DefaultTolerance is how far a vertex may move unless the user says otherwise, in metres.
const DefaultTolerance = 0.001

// Options are those that inject and build share.
type Options struct {
	Tolerance float64
	Radius    *float64 // nil keeps each shape's convex radius
	Scale     float64  // applied to the model
	RawAxes   bool
	Ignore    []string // patterns for the names of objects to skip
}

// Check returns an error for a value that can't be meant.
func (o Options) Check() error {
	switch {
	case !(o.Tolerance > 0) || math.IsInf(o.Tolerance, 0):
		return fmt.Errorf("the tolerance must be a positive number of metres, not %g", o.Tolerance)
	case o.Radius != nil && !(*o.Radius >= 0 && *o.Radius < 1e6):
		return fmt.Errorf("the convex radius must be a number of metres, 0 or more, not %g", *o.Radius)
	case !(o.Scale > 0) || math.IsInf(o.Scale, 0):
		return fmt.Errorf("the scale must be a positive number, not %g", o.Scale)
	}
	for _, pattern := range o.Ignore {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q is no pattern for names; use * and ?, as in Cube*", pattern)
		}
	}
	return nil
}

// Result is an edited file, and what was done to it.
type Result struct {
	Document  *document.Document
	Changes   []Change
	Unchanged int // shapes that the model held as they were
	Warnings  []string

	Renumbered bool     // an inject added or removed shapes
	Fit        *Fit     // of a build
	NotCarried []string // what a port left behind
}

// Change is what happened to one shape.
type Change struct {
	Shape  string `json:"shape"`
	Action string `json:"action"`
	Detail string `json:"detail"`
}

// The actions of a Change.
const (
	Rebuilt  = "rebuilt"
	Reshaped = "reshaped"
	Retagged = "retagged"
	Added    = "added"
	Removed  = "removed"
	Kept     = "kept"
)

func (r *Result) note(shape, action, detail string) {
	r.Changes = append(r.Changes, Change{shape, action, detail})
}

func (r *Result) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// run edits a copy of a document, and completes the result. Work reports whether it changed anything.
func (r *Result) run(d *document.Document, tolerance float64, work func(*shape.Editor) bool) (*Result, error) {
	edited, inherited, err := d.Edit(func(draft *document.Document) bool {
		e := draft.World.Edit(draft.File.Version, tolerance)
		changed := work(e.Shapes)
		r.Warnings = append(r.Warnings, e.Finish()...)
		return changed
	})
	if err != nil {
		return nil, err
	}
	r.Document, r.Warnings = edited, append(r.Warnings, inherited...)
	return r, nil
}

// objectsOf returns the objects of a model that are to be used, on the file's axes. The model itself is left as it is.
func (r *Result) objectsOf(model *scene.Model, o Options) (objects []*scene.Object, err error) {
	r.Warnings = append(r.Warnings, model.Warnings...)
	toFile := geom.Scaling(geom.Splat(o.Scale)).Mul(scene.ModelAxes(o.RawAxes).Inverse())
	used := make([]bool, len(o.Ignore))
	for _, found := range model.Objects {
		pattern := slices.IndexFunc(o.Ignore, func(pattern string) bool { return matches(pattern, found.Name) })
		switch {
		case pattern >= 0:
			used[pattern] = true
		case isStartupCube(found) && len(model.Objects) > 1:
			r.warn("skipped Blender's start-up Cube; delete it before you export the model")
		default:
			moved := *found
			moved.Mesh = found.Transformed(toFile)
			if box := moved.Bounds(); box.Reach() > 1e9 {
				return nil, fmt.Errorf("object %q lies %.3g m from the origin, which no game world reaches; check the model's units", found.Name, box.Reach())
			}
			objects = append(objects, &moved)
		}
	}
	if i := slices.Index(used, false); i >= 0 {
		r.warn("--ignore %s matches no object", o.Ignore[i])
	}
	if len(objects) == 0 {
		return nil, fmt.Errorf("--ignore leaves none of its objects; narrow the pattern")
	}
	return objects, nil
}

// matches ignores letter case, and lets * pass over slashes, which mean nothing in a name.
func matches(pattern, name string) bool {
	plain := strings.NewReplacer("/", "\x00").Replace
	ok, _ := path.Match(plain(strings.ToLower(pattern)), plain(strings.ToLower(name))) // Options.Check has vetted the pattern
	return ok
}

var cubeName = regexp.MustCompile(`(?i)^cube(_cube)?$`)

func isStartupCube(o *scene.Object) bool {
	return cubeName.MatchString(o.Name) && len(o.Triangles) == 12 && o.Bounds().Center() == geom.Vec{} &&
		!slices.ContainsFunc(o.Vertices, func(v geom.Vec) bool { return geom.Distance(geom.Abs(v), geom.Splat(1)) > 1e-5 })
}

// precisionAt returns how far Blender's rounding can move a point in a scene that reaches so far from the origin.
func precisionAt(reach float64) float64 {
	const float32Step = 1.0 / (1 << 23)
	return 1e-5 + 4*float32Step*reach
}

// Repair rebuilds whatever breaks a rule, or everything, from the geometry that is there.
func Repair(d *document.Document, all bool, tolerance float64) (*Result, error) {
	r := &Result{}
	findings, _ := d.Verify()
	return r.run(d, tolerance, func(e *shape.Editor) bool {
		for _, f := range findings {
			if f.Subject == document.WholeFile {
				r.note(f.Subject, Rebuilt, f.Rule)
			}
		}
		for _, n := range e.Repair(all) {
			r.note(n.Name(), Rebuilt, n.Scene.Class)
		}
		if len(r.Changes) == 0 && len(findings) > 0 {
			object.Fail("it has no geometry to rebuild this from: %s; go back to a copy from before it was damaged", findings[0])
		}
		return len(r.Changes) > 0
	})
}
