package physics

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/shape"
)

// Editor changes a world in its graph. An edit that is impossible gives an error of the kind fault.ErrRefused.
//
// Bodies and joints keep their old numbers throughout, and new ones are numbered on from the last.
// After Finish the world is stale, but for Set: serialise the graph, and read that.
type Editor struct {
	World  *World
	Shapes *shape.Editor

	nextBody, nextJoint int
	dataUsers           map[*object.Item]int // how many joints use each constraint data
	recounted           bool                 // bodies or joints were added or removed
}

// Edit starts editing. Version is the container's, and tolerance is how far a mesh's vertex may move.
func (w *World) Edit(version string, tolerance float64) *Editor {
	e := &Editor{
		World:     w,
		Shapes:    w.Shapes.Edit(version, tolerance),
		nextBody:  len(w.Bodies),
		nextJoint: len(w.Joints),
		dataUsers: map[*object.Item]int{},
	}
	for _, j := range w.Joints {
		e.countData(j, 1)
	}
	return e
}

// countData adds to the users of a joint's constraint data. Its copies count once where they share it.
func (e *Editor) countData(j *Joint, users int) {
	counted := map[*object.Item]bool{}
	for _, source := range j.Sources {
		if !counted[source.Data.Item] {
			counted[source.Data.Item] = true
			e.dataUsers[source.Data.Item] += users
		}
	}
}

// attempt runs work that may call object.Fail, and returns the failure as a refusal that names its subject.
func attempt(subject string, work func()) error {
	if err := shape.Attempt(work); err != nil {
		return fmt.Errorf("%s: %w", subject, err)
	}
	return nil
}

// rebind finds a system's bodies and joints again, after its arrays have been resized.
func (w *World) rebind(system object.Value) {
	for _, b := range w.Bodies {
		if b.system == system {
			b.value = system.Get("bodyCinfos").Index(b.index)
			b.owner.Shape = b.shapePointer()
		}
	}
	for _, j := range w.Joints {
		if source := &j.Sources[0]; source.system == system {
			source.Holder = system.Get("constraintCinfos").Index(source.index)
		}
	}
}

// Finish redoes everything that follows from the edits, and returns their warnings.
func (e *Editor) Finish() (warnings []string, err error) {
	changes, err := e.Shapes.Finish()
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		body := e.World.BodyOf(change.Root.Body)
		err := e.Shapes.About(change.Root, func() error {
			return shape.Attempt(func() { e.redoBody(body, change) })
		})
		if err != nil {
			return nil, err
		}
	}
	if e.recounted {
		e.warnOfGameNumbers()
	}
	return e.Shapes.Notes(), nil
}

func (e *Editor) warnOfGameNumbers() {
	_, classes := e.World.graph.GameClasses()
	if len(classes) > 0 {
		e.Shapes.Warn("the count of bodies or joints changed, and numbers in the game's own %s may refer to them; those are kept as they were", words.List(classes))
	}
}
