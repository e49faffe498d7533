package hkxkit

import (
	"context"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/fit"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// FitOptions tune [File.MeasureFit]. The zero value is the default.
type FitOptions struct {
	RawAxes bool // the model has the file's own axes, and is not Y-up
}

// Fit says how far a model and a collision lie from each other. Distances have no sign, and leave out the convex radius.
type Fit struct {
	// FromModel is the model's surface. Where it is far from the collision, things pass through what can be seen.
	FromModel DistanceMap
	// FromCollision is the collision's surface, without faces that lie within or against a convex shape.
	// Where it is far from the model, there is an invisible wall.
	FromCollision DistanceMap
}

// DistanceMap is a surface that has been cut into small triangles, on the file's own axes.
type DistanceMap struct {
	Vertices  [][3]float64
	Triangles [][3]uint32
	Distances []float64 // from each vertex to the nearest point of the other surface
	Mean      float64   // weighted by area
	Largest   float64
}

// MeasureFit measures the distances between a model and the file's collision, both ways.
func (f *File) MeasureFit(ctx context.Context, model *Model, options FitOptions) (Fit, error) {
	surface, err := model.surface(options.RawAxes)
	if err != nil {
		return Fit{}, err
	}
	parts := fitParts(f.doc.Scene)
	if len(parts) == 0 {
		return Fit{}, fault.Errorf(ErrRefused, "%s: it has no shape to measure the model against; choose another file", f.Path())
	}
	fromModel, fromCollision, err := fit.Measure(ctx, surface, parts)
	if err != nil {
		return Fit{}, err
	}
	return Fit{FromModel: publicDistances(fromModel), FromCollision: publicDistances(fromCollision)}, nil
}

// surface returns the faces of all objects as one mesh, on the collision file's axes.
func (m *Model) surface(rawAxes bool) (geom.Mesh, error) {
	source, err := m.source(rawAxes)
	if err != nil {
		return geom.Mesh{}, err
	}
	var mesh geom.Mesh
	for _, object := range source.Model.Objects {
		mesh.Append(object.Mesh)
	}
	mesh = mesh.Welded() // which also drops loose points
	if mesh.Area() == 0 {
		return geom.Mesh{}, fault.Errorf(ErrBadModel, "%s: it has no faces; export it again with its meshes", source.Model.Path)
	}
	return mesh.Transformed(scene.ModelAxes(rawAxes).Inverse()), nil
}

// fitParts leaves out the shapes that a damaged file puts nowhere.
func fitParts(s *scene.Scene) []fit.Part {
	var parts []fit.Part
	for _, shape := range s.Decoded() {
		mesh := shape.WorldMesh()
		if len(mesh.Triangles) == 0 || slices.ContainsFunc(mesh.Vertices, func(v geom.Vec) bool { return !geom.Finite(v) }) {
			continue
		}
		kind := shape.Geometry.Kind
		part := fit.Part{Mesh: mesh, Convex: kind != scene.Mesh}
		if kind == scene.Hull || kind == scene.Box {
			part.Margin = shape.Geometry.Radius // the triangles of round shapes include theirs
		}
		parts = append(parts, part)
	}
	return parts
}

func publicDistances(measured fit.Map) DistanceMap {
	return DistanceMap{
		Vertices:  publicPoints(measured.Mesh.Vertices),
		Triangles: measured.Mesh.Triangles,
		Distances: measured.Distances,
		Mean:      measured.Mean,
		Largest:   measured.Largest,
	}
}
