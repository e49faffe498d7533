package gltf

import (
	"strconv"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// influences is one set of a skinned primitive's attributes: four bones for each vertex, and their weights.
type influences struct {
	joints  *elements
	weights *elements
}

func (r *reader) influences(from primitive, vertices int) ([]influences, error) {
	var sets []influences
	for {
		number := strconv.Itoa(len(sets))
		joints, hasJoints := from.Attributes["JOINTS_"+number]
		weights, hasWeights := from.Attributes["WEIGHTS_"+number]
		if !hasJoints || !hasWeights {
			return sets, nil
		}
		var set influences
		var err error
		set.joints, err = r.storage.accessor(joints, asJoints)
		if err != nil {
			return nil, err
		}
		set.weights, err = r.storage.accessor(weights, asWeights)
		if err != nil {
			return nil, err
		}
		if min(set.joints.count, set.weights.count) < vertices {
			return nil, damaged("a skinned mesh has %d vertices, and weights for fewer", vertices)
		}
		sets = append(sets, set)
	}
}

// binding returns, for each bone of a skin, the transform from the mesh's space to the world.
func (r *reader) binding(i natural) ([]geom.Affine, error) {
	if bones, known := r.bindings[i]; known {
		return bones, nil
	}
	if int(i) >= len(r.doc.Skins) || len(r.doc.Skins[i].Joints) == 0 {
		return nil, damaged("skin %d is missing or has no bones", i)
	}
	s := r.doc.Skins[i]
	bones := make([]geom.Affine, len(s.Joints))
	for k, joint := range s.Joints {
		var err error
		bones[k], err = r.boneWorld(joint, 0)
		if err != nil {
			return nil, err
		}
	}
	if s.InverseBindMatrices != nil {
		if err := r.applyInverseBinds(bones, *s.InverseBindMatrices); err != nil {
			return nil, err
		}
	}
	r.bindings[i] = bones
	return bones, nil
}

func (r *reader) applyInverseBinds(bones []geom.Affine, accessor natural) error {
	matrices, err := r.storage.accessor(accessor, asMatrices)
	if err != nil {
		return err
	}
	if matrices.count < len(bones) {
		return damaged("a skin has %d bones, but %d bind matrices", len(bones), matrices.count)
	}
	if err := matrices.checkOrder(); err != nil {
		return err
	}
	for k := range bones {
		element := matrices.bytes(k)
		var columns [16]float64
		for c := range columns {
			columns[c] = matrices.component(element, c)
		}
		bones[k] = bones[k].Mul(fromColumns(&columns))
	}
	return nil
}

// boneWorld returns where a bone stands. Some exporters leave the bones out of the scene.
func (r *reader) boneWorld(i natural, depth int) (geom.Affine, error) {
	switch {
	case i == noNode:
		return geom.Identity(), nil
	case int(i) >= len(r.doc.Nodes):
		return geom.Affine{}, damaged("node %d is missing", i)
	case r.nodes[i] != nil:
		return r.nodes[i].World, nil
	case depth > longestChainOfBones:
		return geom.Affine{}, errTooDeep
	}
	if world, known := r.outsiders[i]; known {
		return world, nil
	}
	if r.parents == nil {
		r.parents = r.doc.parents()
	}
	parent, err := r.boneWorld(r.parents[i], depth+1)
	if err != nil {
		return geom.Affine{}, err
	}
	local, err := r.doc.localTransform(i)
	r.outsiders[i] = parent.Mul(local)
	return r.outsiders[i], err
}

// placer takes a mesh's vertices to the world: by the bones of its skin, or else by its node.
type placer struct {
	world geom.Affine
	bones []geom.Affine
}

func (p *placer) transformOf(from *piece, vertex int) (geom.Affine, error) {
	if p.bones == nil || len(from.influences) == 0 {
		return p.world, nil
	}
	var sum geom.Affine
	total := 0.0
	for _, set := range from.influences {
		joints := set.joints.bytes(vertex)
		weights := set.weights.bytes(vertex)
		for k := range asWeights.components {
			weight := set.weights.component(weights, k)
			if weight == 0 {
				continue
			}
			bone := set.joints.component(joints, k)
			if bone >= float64(len(p.bones)) {
				return geom.Affine{}, damaged("a vertex follows bone %.0f of %d", bone, len(p.bones))
			}
			sum = addWeighted(sum, weight, p.bones[int(bone)])
			total += weight
		}
	}
	if total == 0 {
		return p.bones[0], nil // as Blender imports a vertex without weights
	}
	return addWeighted(geom.Affine{}, 1/total, sum), nil
}

func addWeighted(sum geom.Affine, weight float64, a geom.Affine) geom.Affine {
	return geom.Affine{
		X: r3.Add(sum.X, r3.Scale(weight, a.X)),
		Y: r3.Add(sum.Y, r3.Scale(weight, a.Y)),
		Z: r3.Add(sum.Z, r3.Scale(weight, a.Z)),
		T: r3.Add(sum.T, r3.Scale(weight, a.T)),
	}
}
