package edit_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/format"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// Models in these tests keep the file's own axes, so that edits can be stated in them.
var defaults = edit.Options{Tolerance: edit.DefaultTolerance, Scale: 1, RawAxes: true, MaxHulls: edit.DefaultMaxHulls}

// exported returns a file as a user's editor would get it, through a real model file.
func exported(t testing.TB, d *document.Document, formatName string) edit.Model {
	t.Helper()
	row, _ := format.ByName(formatName)
	files, err := row.Write(format.Source{Scene: d.Scene}, "", format.Options{RawAxes: true})
	if err != nil {
		t.Fatal(err)
	}
	path := "model" + row.Extension
	m, err := format.ParseModel(path, files[0].Data)
	if err != nil {
		t.Fatal(err)
	}
	return edit.Model{Model: m, Path: path}
}

func modelOf(objects ...*scene.Object) edit.Model {
	return edit.Model{Model: &scene.Model{Objects: objects}, Path: "model.obj"}
}

// object returns an object that is all of one material, or of none.
func object(name, material string, m geom.Mesh) *scene.Object {
	return &scene.Object{Name: name, Mesh: m, Materials: []string{material}, MaterialOf: make([]uint32, len(m.Triangles))}
}

// named returns the model's object for a shape number.
func named(t testing.TB, m edit.Model, number int) *scene.Object {
	t.Helper()
	for _, o := range m.Objects {
		if name, ok := scene.ParseObjectName(o.Name); ok && name.Number == number {
			return o
		}
	}
	t.Fatalf("no object has the number %d", number)
	return nil
}

// about returns a transform that works from the middle of a mesh.
func about(m geom.Mesh, t geom.Affine) geom.Affine {
	centre := geom.Translation(m.Bounds().Center())
	return centre.Mul(t).Mul(centre.Inverse())
}

func transform(o *scene.Object, t geom.Affine) { o.Mesh = o.Transformed(about(o.Mesh, t)) }

func duplicate(m edit.Model, o *scene.Object, name string, t geom.Affine) *scene.Object {
	twin := *o
	twin.Name = name
	m.Objects = append(m.Objects, &twin)
	transform(&twin, t)
	return &twin
}

func drop(m edit.Model, o *scene.Object) {
	m.Objects = slices.DeleteFunc(m.Objects, func(other *scene.Object) bool { return other == o })
}

func shift(x, y, z float64) geom.Affine { return geom.Translation(geom.V(x, y, z)) }

// tumble moves, turns and enlarges.
var tumble = fixture.Turn(geom.V(0.6, 0, 0.8), 25, geom.V(0.3, -0.2, 0.1)).Mul(geom.Scaling(geom.Splat(1.25)))

func inject(t testing.TB, d *document.Document, m edit.Model, prune bool) *edit.Result {
	t.Helper()
	return injectWith(t, d, m, defaults, prune)
}

func injectWith(t testing.TB, d *document.Document, m edit.Model, o edit.Options, prune bool) *edit.Result {
	t.Helper()
	r, err := edit.Inject(t.Context(), d, m, edit.InjectOptions{Options: o, Prune: prune})
	if err != nil {
		t.Fatal(err)
	}
	documenttest.Verified(t, r.Document)
	return r
}

// holds fails the test unless a shape has a mesh's surface, to within a distance.
func holds(t testing.TB, s *scene.Shape, want geom.Mesh, within float64) {
	t.Helper()
	if apart := documenttest.Apart(s.WorldMesh(), want); !(apart <= within) {
		t.Errorf("%s lies %g m from what was put in, and may lie %g", s.Name, apart, within)
	}
}

// warningsOf returns the warnings about the sources, each after its path, and then those about the file.
func warningsOf(r *edit.Result) (warnings []string) {
	for _, w := range r.SourceWarnings {
		warnings = append(warnings, w.Path+": "+w.Text)
	}
	return append(warnings, r.Warnings...)
}

func noWarnings(t testing.TB, r *edit.Result) {
	t.Helper()
	if warnings := warningsOf(r); len(warnings) > 0 {
		t.Errorf("got the warnings %q", warnings)
	}
}

func says(lines []string, phrase string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, phrase) })
}

func mentions(t testing.TB, lines []string, phrase string) {
	t.Helper()
	if !says(lines, phrase) {
		t.Errorf("nothing says %q: %q", phrase, lines)
	}
}

func summary(r *edit.Result) (lines []string) {
	for _, c := range r.Changes {
		lines = append(lines, c.Action+" "+c.Shape+": "+c.Detail)
	}
	return lines
}

func refused(t testing.TB, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) || !errors.Is(err, fault.ErrRefused) {
		t.Errorf("got the error %v, want a refusal that says %q", err, phrase)
	}
}

func names(d *document.Document) (names []string) {
	for _, s := range d.Scene.Shapes {
		names = append(names, s.Name)
	}
	return names
}
