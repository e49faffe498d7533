package shape

import (
	"github.com/hkxkit/hkxkit/internal/base/slab"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

var boneSlabs slab.Pool[scene.Bone]

func (r *rig) readSkeleton(v object.Value) {
	bones, parents, pose := v.Get("bones"), v.Get("parentIndices"), v.Get("referencePose")
	if parents.Len() < bones.Len() || pose.Len() < bones.Len() {
		object.Fail("it has %d bones, but %d parents and %d poses", bones.Len(), parents.Len(), pose.Len())
	}
	r.entries += bones.Len()
	checkSize(r.entries, 0)
	s := &scene.Skeleton{Name: v.Find("name").Text(), Bones: boneSlabs.Make(&r.graph.Loans, bones.Len())}
	for i, bone := range bones.Each {
		if bone.Type.Kind == object.Pointer {
			bone = bone.Deref()
		}
		at, b := pose.Index(i), &s.Bones[i]
		b.Name, b.Parent = bone.Get("name").Text(), max(parents.Index(i).Int(), -1)
		b.Translation, b.Rotation, b.Scale = vecAt(at, 0), quatAt(at, 1), vecAt(at, 2)
	}
	poseBones(s.Bones)
	r.skeletons[v.Item], r.Scene.Skeletons = s, append(r.Scene.Skeletons, s)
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

// tieBones notes which body of a ragdoll follows which bone.
func (r *rig) tieBones(ragdoll object.Value) {
	skeleton := r.skeletons[ragdoll.Find("skeleton").Deref().Item]
	bodies := ragdoll.Find("boneToBodyMap")
	if !bodies.Valid() {
		bodies = ragdoll.Find("boneToRigidBodyMap")
	}
	for i, index := range bodies.Each {
		if skeleton == nil || i >= len(skeleton.Bones) {
			break
		}
		skeleton.Bones[i].Body = r.bodyAt(ragdoll, index.Int())
	}
}

func (r *rig) readEnvironment(v object.Value) {
	r.entries += v.Get("variables").Len()
	checkSize(r.entries, 0)
	for _, variable := range v.Get("variables").Each {
		r.Scene.Variables = append(r.Scene.Variables, scene.Variable{Name: variable.Get("name").Text(), Value: variable.Get("value").Text()})
	}
}
