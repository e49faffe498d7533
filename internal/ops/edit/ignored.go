package edit

import (
	"slices"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// warnOfIgnored names something that the model holds and the file doesn't get.
func (in *injection) warnOfIgnored(format string, args ...any) {
	in.ignoredSomething = true
	in.result.warnOfSource(in.model.Path, format, args...)
}

// findFaceless notes the shapes that the model names and gives no geometry, so that they are not taken for deleted.
func (in *injection) findFaceless(chosen *selection) {
	in.faceless = map[int]bool{}
	for _, empty := range in.model.Empty {
		name, isShape := scene.ParseObjectName(empty)
		if !isShape || chosen.ignores(empty) {
			continue
		}
		in.warnOfIgnored("%s is there but has no faces, so it changes nothing; for a hull of bare points, tick Loose Points under Mesh when you export", empty)
		if !name.New {
			in.faceless[name.Number] = true
		}
	}
}

// nameWhatIsIgnored warns of the edits in a model that inject doesn't carry over.
func (in *injection) nameWhatIsIgnored(plans []*plan) {
	for _, n := range in.rig.strays {
		in.warnOfIgnored("%s is ignored, because the file has no %s %d; name a new one like %s_new_0", n.name, n.parsed.Role, n.parsed.Number, n.parsed.Role)
	}
	for _, node := range in.rig.unnumbered {
		in.warnOfIgnored("%s is ignored, because it has no number; %s", node.Name, numberRemedy)
	}
	for number, body := range in.document.Scene.Bodies {
		if nodes := in.rig.bodies[number]; len(nodes) > 1 {
			in.warnOfIgnored("%s is no body of its own, so its shapes are parts of %s; to add a body, name it like body_new_%d_spoiler", nodes[1].name, bodyName(body), number)
		}
	}
	in.warnOfMaterials(plans)
	in.warnOfOtherParents()
	for number, skeleton := range in.document.Scene.Skeletons {
		if in.posed(skeleton, in.rig.skeletons[number]) {
			name := scene.NodeName(string(scene.SkeletonRole), number, skeleton.Name)
			in.warnOfIgnored("the bones of %s moved, which is ignored; hkx transform scales or turns a whole file with its skeleton", name)
		}
	}
}

// warnOfMaterials names the materials that left no trace in the file.
func (in *injection) warnOfMaterials(plans []*plan) {
	var unmapped, paintedOn, filtered, outvoted []string
	for _, p := range plans {
		for _, c := range p.candidates() {
			if c.piece.kind != scene.Mesh && c.piece.paint.hasFilter() && c.reports() {
				filtered = append(filtered, c.objectName())
			}
			if !c.same || c != p.own {
				continue
			}
			if c.mixed {
				outvoted = append(outvoted, c.piece.name)
			}
			materials := c.piece.paint.unmapped()
			if len(materials) > 0 {
				paintedOn = append(paintedOn, c.piece.name)
			}
			for _, material := range materials {
				unmapped = append(unmapped, strconv.Quote(material))
			}
		}
	}
	if unmapped != nil {
		slices.Sort(unmapped)
		in.warnOfIgnored("%s: the material %s is ignored, because it names no surface; rename it like surface_12, or map it with the option Surfaces",
			words.List(paintedOn), words.List(slices.Compact(unmapped)))
	}
	if filtered != nil {
		in.warnOfIgnored("%s: the _filter_ part of its material is ignored, because only a mesh's triangles have filters; hkx set changes a shape's filter", words.List(filtered))
	}
	if outvoted != nil {
		in.warnOfIgnored("%s: a convex shape has one surface, so the materials that cover less of it are ignored", words.List(outvoted))
	}
}

// warnOfOtherParents names the objects that stand under one body and bear the number of another's shape.
func (in *injection) warnOfOtherParents() {
	var misplaced []string
	for number, claims := range in.claims {
		owner := in.document.Scene.Shapes[number].Body
		for _, c := range claims {
			node, parent := nearestAbove(c.object.Node, scene.BodyRole)
			if node != nil && owner != nil && parent.Number != owner.Number {
				misplaced = append(misplaced, c.object.Name+" goes to "+bodyName(owner)+" and not to "+node.Name)
			}
		}
	}
	if misplaced != nil {
		in.warnOfIgnored("an object's number chooses its body, and its parent is ignored: %s; give it the number of one of that body's shapes", words.List(misplaced))
	}
}

// posed reports whether a model has a bone elsewhere than the skeleton does.
func (in *injection) posed(skeleton *scene.Skeleton, nodes []*rigNode) bool {
	places := map[string][]geom.Vec{}
	for _, bone := range skeleton.Bones {
		places[bone.Name] = append(places[bone.Name], bone.World.T)
	}
	for _, n := range nodes {
		// Rounding adds up along a chain of bones.
		within := max(DefaultTolerance, 100*precisionAt(geom.Largest(n.frame.T)))
		near := func(p geom.Vec) bool { return geom.Distance(p, n.frame.T) <= within }
		if len(places[n.name]) > 0 && !in.atOrigin(n.frame) && !slices.ContainsFunc(places[n.name], near) {
			return true
		}
	}
	return false
}

// warnOfNoChange says that the output equals the input, with the likely cause if no other line gives one.
func (in *injection) warnOfNoChange() {
	switch {
	case in.ignoredSomething:
		in.result.Notes = append(in.result.Notes, "Apart from what was ignored, the model is as the file had it, so the output equals the input.")
	case len(in.result.Changes) > 0:
		in.result.warn("nothing changed, so the output equals the input; see what was kept, and why")
	default:
		in.result.warn("nothing changed, so the output equals the input; if you did edit the model, export it again with Apply Modifiers on")
	}
}
