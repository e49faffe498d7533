package anim

import (
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// animationObjects holds the objects of a file that have to do with clips.
type animationObjects struct {
	containers []object.Value
	animations []object.Value
	bindings   []object.Value
}

func (found *animationObjects) add(v object.Value) {
	switch {
	case v.Is("hkaAnimationContainer"):
		found.containers = append(found.containers, v)
	case v.Is("hkaAnimation"), v.Is("hkaSkeletalAnimation"):
		found.animations = append(found.animations, v)
	case v.Is("hkaAnimationBinding"):
		found.bindings = append(found.bindings, v)
	}
}

// readClips makes a clip of each entry of the containers' lists, in their order, and then of each binding and each animation
// that those leave over.
func (r *Rig) readClips(found animationObjects) {
	var bound []object.Value
	bindingsOf := map[*object.Item][]object.Value{}
	for _, binding := range found.bindings {
		r.attempt(binding, func(binding object.Value) {
			animation := animationAt(binding.Get("animation"))
			if animation.Valid() {
				bound = append(bound, animation)
				bindingsOf[animation.Item] = append(bindingsOf[animation.Item], binding)
			}
		})
	}
	uses := map[*object.Item]int{}
	add := func(animation object.Value) {
		var binding object.Value
		if bindings := bindingsOf[animation.Item]; len(bindings) > 0 {
			binding = bindings[min(uses[animation.Item], len(bindings)-1)]
		}
		uses[animation.Item]++
		r.readClip(animation, binding)
	}
	for _, container := range found.containers {
		r.attempt(container, func(container object.Value) {
			for _, entry := range container.Find("animations").Each {
				if animation := animationAt(entry); animation.Valid() {
					add(animation)
				}
			}
		})
	}
	for _, animation := range bound {
		if uses[animation.Item] < len(bindingsOf[animation.Item]) {
			add(animation)
		}
	}
	for _, animation := range found.animations {
		if uses[animation.Item] == 0 {
			add(animation)
		}
	}
}

// animationAt follows a pointer. An animation of an unknown class is seen as the pointer's class, from which it descends.
func animationAt(pointer object.Value) object.Value {
	animation := pointer.Deref()
	if animation.Valid() && animation.Type.Size == 0 && pointer.Type.Elem != nil {
		animation.Type = pointer.Type.Elem
	}
	return animation
}
