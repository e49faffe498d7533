// Package physics reads and edits what stands above the shapes: bodies, their mass, and the joints between them.
package physics

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/anim"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// World is a file's scene, tied to the objects that it came from.
type World struct {
	Scene    *scene.Scene
	Bodies   []*Body  // by ascending number
	Joints   []*Joint // likewise
	Shapes   *shape.Hierarchy
	Rig      *anim.Rig
	Warnings []string

	graph *object.Graph
}

// Read finds the bodies, shapes, joints and skeletons of a graph.
func Read(graph *object.Graph) (*World, error) {
	bodies, err := object.TryFor(func() []*Body { return findBodies(graph) })
	if err != nil {
		return nil, err
	}
	owners := make([]*shape.Owner, len(bodies))
	for i, b := range bodies {
		owners[i] = b.owner
	}
	shapes, err := shape.Read(graph, owners)
	if err != nil {
		return nil, err
	}
	w := &World{Scene: shapes.Scene, Bodies: bodies, Shapes: shapes, Warnings: slices.Clone(shapes.Warnings), graph: graph}
	if err := object.Try(w.readRig); err != nil {
		return nil, err
	}
	return w, nil
}

// BodyOf returns the body that a scene's body stands for, or nil once that has been removed.
func (w *World) BodyOf(body *scene.Body) *Body {
	i, found := slices.BinarySearchFunc(w.Bodies, body.Number, func(b *Body, number int) int { return b.Number - number })
	if !found {
		return nil
	}
	return w.Bodies[i]
}

// objectsOf returns the graph's objects of some classes, as it was read.
func (w *World) objectsOf(classes ...string) (objects []object.Value) {
	for _, it := range w.graph.Items {
		if it.Role == object.Object && it.Type.Size > 0 && slices.ContainsFunc(classes, it.Type.Is) {
			objects = append(objects, it.Value())
		}
	}
	return objects
}

// systems returns each hknp system that has bodies.
func (w *World) systems() (systems []object.Value) {
	for _, b := range w.Bodies {
		if b.system.Valid() && b.index == 0 {
			systems = append(systems, b.system)
		}
	}
	return systems
}

// checkCount holds the bodies or the joints of a file to the limit.
func checkCount(count int) {
	if count > limit.PlacedShapes {
		object.Fail("it has more than %d bodies or joints, which is the limit; no real file does, so unpack it again", limit.PlacedShapes)
	}
}
