package anim

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// The rows of an hkQsTransform.
const (
	translationRow = iota
	rotationRow
	scaleRow
)

func (r *Rig) readSkeleton(v object.Value) {
	bones := v.Get("bones")
	parents := v.Get("parentIndices")
	pose := v.Get("referencePose")
	slots := v.Find("floatSlots")
	if parents.Len() < bones.Len() || pose.Len() < bones.Len() {
		object.Fail("it has %d bones, but %d parents and %d poses", bones.Len(), parents.Len(), pose.Len())
	}
	r.skeletonBudget.spend(bones.Len() + slots.Len())
	s := &scene.Skeleton{Name: v.Find("name").Text(), Bones: make([]scene.Bone, bones.Len())}
	for i, bone := range bones.Each {
		transform := pose.Index(i)
		s.Bones[i] = scene.Bone{
			Name:        inPlace(bone).Get("name").Text(),
			Parent:      max(parents.Index(i).Int(), -1),
			Translation: hkmath.VecAt(transform, translationRow),
			Rotation:    hkmath.QuatAt(transform, rotationRow),
			Scale:       hkmath.VecAt(transform, scaleRow),
		}
	}
	for _, slot := range slots.Each {
		s.FloatSlots = append(s.FloatSlots, slot.Text())
	}
	poseBones(s.Bones)
	r.Skeletons = append(r.Skeletons, Skeleton{Scene: s, Object: v})
}

// poseBones works out where each bone is in the world. A parent may come after its child.
func poseBones(bones []scene.Bone) {
	posed := make([]bool, len(bones))
	var chain []int
	for first := range bones {
		chain = chain[:0]
		for i := first; i >= 0 && !posed[i]; i = bones[i].Parent {
			chain = append(chain, i)
			if len(chain) > len(bones) || bones[i].Parent >= len(bones) {
				object.Fail("bone %d is its own ancestor, or has a parent that doesn't exist", i)
			}
		}
		for _, i := range slices.Backward(chain) {
			bone := &bones[i]
			bone.World = geom.Compose(bone.Translation, bone.Rotation, bone.Scale)
			if bone.Parent >= 0 {
				bone.World = bones[bone.Parent].World.Mul(bone.World)
			}
			if !bone.World.Finite() {
				object.Fail("bone %d lies beyond the range of numbers", i)
			}
			posed[i] = true
		}
	}
}
