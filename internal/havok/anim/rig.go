// Package anim reads Havok's animation classes.
package anim

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Rig is a file's skeletons, and the variables that its exporter recorded.
type Rig struct {
	Skeletons []Skeleton
	Variables []scene.Variable
	Warnings  []string

	entries int // bones and variables so far, since objects can share one long array
}

// Skeleton is a skeleton, tied to its hkaSkeleton.
type Skeleton struct {
	Scene  *scene.Skeleton
	Object object.Value
}

// ReadRig finds the skeletons and variables of a graph. A damaged object costs a warning, not the file.
func ReadRig(graph *object.Graph) *Rig {
	r := &Rig{}
	for _, it := range graph.Items {
		switch v := it.Value(); {
		case it.Role != object.Object || it.Type.Size == 0:
		case v.Is("hkaSkeleton"):
			r.attempt(v, r.readSkeleton)
		case v.Is("hkxEnvironment"):
			r.attempt(v, r.readEnvironment)
		}
	}
	return r
}

func (r *Rig) attempt(v object.Value, read func(object.Value)) {
	const maxWarnings = 100
	err := object.Try(func() { read(v) })
	if err != nil && len(r.Warnings) < maxWarnings {
		r.Warnings = append(r.Warnings, fmt.Sprintf("part of a %s can't be read and is left out: %v", v.Type.Name, err))
	}
}

func (r *Rig) count(entries int) {
	r.entries += entries
	if r.entries > limit.PlacedShapes {
		object.Fail("the file has more than %d bones and variables, which is the limit", limit.PlacedShapes)
	}
}

func (r *Rig) readEnvironment(v object.Value) {
	r.count(v.Get("variables").Len())
	for _, variable := range v.Get("variables").Each {
		r.Variables = append(r.Variables, scene.Variable{Name: variable.Get("name").Text(), Value: variable.Get("value").Text()})
	}
}
