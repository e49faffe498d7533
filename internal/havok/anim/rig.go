// Package anim reads Havok's skeletons and animations. It changes nothing.
package anim

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Rig is a file's skeletons and clips, and the variables that its exporter recorded.
type Rig struct {
	Skeletons []Skeleton
	Clips     []*scene.Clip
	Variables []scene.Variable
	Warnings  []string

	skeletonBudget budget
	clipBudget     budget
	// An animation can be listed any number of times, and is decoded once.
	decoders map[*object.Item]func() (scene.Sampler, error)
}

// Skeleton is a skeleton, tied to its hkaSkeleton.
type Skeleton struct {
	Scene  *scene.Skeleton
	Object object.Value
}

// budget counts entries as they are read, since many objects can share one long array.
type budget struct {
	of    string
	limit int
	spent int
}

func (b *budget) spend(entries int) {
	b.spent += entries
	if b.spent > b.limit {
		object.Fail("the file has more than %d %s, which is the limit", b.limit, b.of)
	}
}

// ReadRig finds the skeletons, clips and variables of a graph. A damaged object costs a warning, not the file.
func ReadRig(graph *object.Graph) *Rig {
	r := &Rig{
		skeletonBudget: budget{of: "bones and variables", limit: 200_000},
		clipBudget:     budget{of: "tracks, annotations and samples of motion", limit: 4_000_000},
		decoders:       map[*object.Item]func() (scene.Sampler, error){},
	}
	var found animationObjects
	for _, it := range graph.Items {
		switch v := it.Value(); {
		case it.Role != object.Object || it.Type.Size == 0:
		case v.Is("hkaSkeleton"):
			r.attempt(v, r.readSkeleton)
		case v.Is("hkxEnvironment"):
			r.attempt(v, r.readEnvironment)
		default:
			found.add(v)
		}
	}
	r.readClips(found)
	return r
}

func (r *Rig) attempt(v object.Value, read func(object.Value)) {
	if err := object.Try(func() { read(v) }); err != nil {
		r.warn("part of a %s can't be read and is left out: %v", v.Type.Name, err)
	}
}

func (r *Rig) warn(format string, args ...any) {
	const maxWarnings = 100
	if len(r.Warnings) < maxWarnings {
		r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
	}
}

func (r *Rig) readEnvironment(v object.Value) {
	variables := v.Get("variables")
	r.skeletonBudget.spend(variables.Len())
	for _, variable := range variables.Each {
		r.Variables = append(r.Variables, scene.Variable{Name: variable.Get("name").Text(), Value: variable.Get("value").Text()})
	}
}

// inPlace returns the struct that an array's element is, or that it points to before Havok 7.
func inPlace(element object.Value) object.Value {
	if element.Type.Kind == object.Pointer {
		return element.Deref()
	}
	return element
}
