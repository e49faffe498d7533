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
	Bodies   []*Body  // by number
	Joints   []*Joint // by number
	Shapes   *shape.Hierarchy
	Rig      *anim.Rig
	Warnings []string

	graph *object.Graph
}

// Read finds the bodies, shapes, joints and skeletons of a graph.
func Read(graph *object.Graph) (w *World, err error) {
	defer object.Catch(&err)
	w = &World{graph: graph}
	w.readBodies()
	owners := make([]*shape.Owner, len(w.Bodies))
	for i, b := range w.Bodies {
		owners[i] = b.owner
	}
	w.Shapes, err = shape.Read(graph, owners)
	if err != nil {
		return nil, err
	}
	w.Scene = w.Shapes.Scene
	w.Warnings = slices.Clone(w.Shapes.Warnings)
	w.readRig()
	return w, nil
}

// checkCount holds the bodies or the joints of a file to the limit.
func checkCount(count int) {
	if count > limit.PlacedShapes {
		object.Fail("it has more than %d bodies or joints, which is the limit; no real file does, so unpack it again", limit.PlacedShapes)
	}
}
