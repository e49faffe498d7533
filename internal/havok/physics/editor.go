package physics

import (
	"github.com/hkxkit/hkxkit/internal/havok/shape"
)

// Editor changes a world in its graph. After Finish the world is stale: serialise the graph, and read that.
type Editor struct {
	World  *World
	Shapes *shape.Editor
}

// Edit starts editing. Version is the container's, and tolerance is how far a mesh's vertex may move.
func (w *World) Edit(version string, tolerance float64) *Editor {
	return &Editor{World: w, Shapes: w.Shapes.Edit(version, tolerance)}
}

// Finish redoes everything that follows from the edits, and returns their warnings.
func (e *Editor) Finish() (warnings []string, err error) {
	changes, err := e.Shapes.Finish()
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		body := e.World.Bodies[change.Root.Body.Number]
		err := e.Shapes.About(change.Root, func() error {
			return shape.Attempt(func() { e.redoBody(body, change) })
		})
		if err != nil {
			return nil, err
		}
	}
	return e.Shapes.Notes(), nil
}
