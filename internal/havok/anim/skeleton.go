package anim

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

func (r *Rig) readSkeleton(v object.Value) {
	bones, parents, pose := v.Get("bones"), v.Get("parentIndices"), v.Get("referencePose")
	if parents.Len() < bones.Len() || pose.Len() < bones.Len() {
		object.Fail("it has %d bones, but %d parents and %d poses", bones.Len(), parents.Len(), pose.Len())
	}
	r.count(bones.Len())
	s := &scene.Skeleton{Name: v.Find("name").Text(), Bones: make([]scene.Bone, bones.Len())}
	for i, bone := range bones.Each {
		if bone.Type.Kind == object.Pointer {
			bone = bone.Deref()
		}
		at, b := pose.Index(i), &s.Bones[i]
		b.Name, b.Parent = bone.Get("name").Text(), max(parents.Index(i).Int(), -1)
		b.Translation, b.Rotation, b.Scale = hkmath.VecAt(at, 0), hkmath.QuatAt(at, 1), hkmath.VecAt(at, 2)
	}
	poseBones(s.Bones)
	r.Skeletons = append(r.Skeletons, Skeleton{Scene: s, Object: v})
}

// poseBones works out where each bone is in the world. A parent may come after its child.
func poseBones(bones []scene.Bone) {
	posed := make([]bool, len(bones))
	var chain []int
	for first := range bones {
		for i := first; i >= 0 && !posed[i]; i = bones[i].Parent {
			if chain = append(chain, i); len(chain) > len(bones) || bones[i].Parent >= len(bones) {
				object.Fail("bone %d is its own ancestor, or has a parent that doesn't exist", i)
			}
		}
		for ; len(chain) > 0; chain = chain[:len(chain)-1] {
			i := chain[len(chain)-1]
			b := &bones[i]
			if b.World, posed[i] = geom.Compose(b.Translation, b.Rotation, b.Scale), true; b.Parent >= 0 {
				b.World = bones[b.Parent].World.Mul(b.World)
			}
			if !b.World.Finite() {
				object.Fail("bone %d lies beyond the range of numbers", i)
			}
		}
	}
}
