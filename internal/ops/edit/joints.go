package edit

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

func bodyName(b *scene.Body) string { return scene.NodeName(string(scene.BodyRole), b.Number, b.Name) }

func jointName(j *scene.Joint) string {
	return scene.NodeName(string(scene.JointRole), j.Number, j.Name)
}

// sighting is where a model shows a joint.
type sighting struct {
	frame geom.Affine // orthonormal, and perhaps mirrored
	scale float64     // of the joint's body
	// Blender's Apply Transforms sends an empty to the origin, and takes away its turn. The file's own then stand in.
	placeLost, axesLost bool
}

// moveJoints puts each joint where the model has it, and warns of those that it leaves behind.
func (in *injection) moveJoints(plans []*plan) error {
	bounds := boundsOfBodies(plans)
	all := unionOf(bounds)
	for _, j := range in.document.Scene.Joints {
		if in.pruned[j.A] || in.pruned[j.B] || in.rig.skippedJoints[j.Number] {
			continue
		}
		seen, shown := in.sight(j)
		if !shown || seen.placeLost {
			in.warnIfLeftBehind(j, bounds)
		}
		if !shown {
			continue
		}
		reported := len(in.result.Changes)
		if err := in.moveJoint(j, seen); err != nil {
			return fmt.Errorf("%s: %w", jointName(j), err)
		}
		if len(in.result.Changes) == reported && len(in.rig.joints[j.Number]) == 0 {
			in.result.note(jointName(j), Kept, "its body is in the model, and it is not; hkx remove removes a joint")
		}
		if !seen.placeLost {
			in.warnIfFarOff(j, seen.frame.T, all)
		}
	}
	return nil
}

// warnIfFarOff notices a pivot that was moved far outside all of the bodies.
func (in *injection) warnIfFarOff(j *scene.Joint, pivot geom.Vec, all bodyBounds) {
	const timesTheirSize = 2
	isFar := func(p geom.Vec, box geom.Box) bool { return gapBetween(p, box) > timesTheirSize*box.Diagonal() }
	if !all.is.Empty() && isFar(pivot, all.is) && !isFar(j.WorldA().T, all.was) {
		in.result.warnOfSource(in.model.Path, "%s lies %s outside all of the bodies; if that was not meant, check where its empty is",
			jointName(j), words.Length(gapBetween(pivot, all.is)))
	}
}

func gapBetween(p geom.Vec, box geom.Box) float64 {
	return geom.Distance(p, geom.Max(box.Min, geom.Min(box.Max, p)))
}

// sight finds a joint by its own node, or else by that of its body.
func (in *injection) sight(j *scene.Joint) (seen sighting, shown bool) {
	if !j.HasFrames {
		return sighting{}, false
	}
	was := j.WorldA()
	body := in.nodeOfBody(j.A)
	own := in.nodeOfJoint(j)
	seen.scale = 1
	if body != nil {
		seen.scale = meanScale(body.frame) / meanScale(j.A.World)
	}
	switch {
	case own != nil:
		in.warnOfEditedLimits(j, own)
		seen.frame = own.frame
		seen.placeLost = in.atOrigin(own.frame) && !in.atOrigin(was)
		seen.axesLost = in.rig.rotationsApplied && !isUnturned(was)
	case body != nil:
		seen.frame = body.frame.Mul(j.FrameA)
		seen.placeLost = in.atOrigin(body.frame) && !in.atOrigin(j.A.World)
		seen.axesLost = in.rig.rotationsApplied && !isUnturned(j.A.World)
	default:
		return sighting{}, false
	}
	seen.frame = orthonormal(seen.frame)
	if !seen.frame.Finite() {
		in.warnOfIgnored("%s has a scale of zero, so it is left as it was", jointName(j))
		return sighting{}, false
	}
	return seen, true
}

func (in *injection) atOrigin(frame geom.Affine) bool {
	return geom.Largest(frame.T) <= in.writer.precision
}

func (in *injection) nodeOfBody(b *scene.Body) *rigNode {
	if b == nil || len(in.rig.bodies[b.Number]) == 0 {
		return nil
	}
	return in.rig.bodies[b.Number][0]
}

// nodeOfJoint returns the joint's own node, or nil, and warns of its copies.
func (in *injection) nodeOfJoint(j *scene.Joint) (own *rigNode) {
	for _, n := range in.rig.joints[j.Number] {
		_, body := nearestAbove(n.node, scene.BodyRole)
		if own == nil && !body.New {
			own = n
			continue
		}
		in.warnOfIgnored("%s is ignored; to add a joint, name it like joint_new_%d_mount, under its body", n.name, j.Number)
	}
	return own
}

func (in *injection) moveJoint(j *scene.Joint, seen sighting) error {
	was := orthonormal(j.WorldA())
	if !was.Finite() {
		// A damaged frame has no axes, but its pivot can still move.
		was = geom.Translation(was.T)
		seen.axesLost = true
	}
	turn := linear(seen.frame).Mul(linear(was).Inverse())
	if seen.axesLost || j.Kind == ballAndSocket || sameAxes(turn, geom.Identity()) {
		turn = geom.Identity()
	}
	pivot := seen.frame.T
	if seen.placeLost || geom.Largest(r3.Sub(pivot, was.T)) <= 4*in.writer.precision {
		pivot = was.T
	}
	distance := geom.Distance(pivot, was.T)
	if distance == 0 && turn == geom.Identity() {
		if seen.placeLost || seen.axesLost {
			in.result.note(jointName(j), Kept, "its transform was applied in the model, which hides where a joint is")
		}
		return nil
	}
	if seen.axesLost {
		in.result.warn("%s moved, but its axes stay as they were, because its rotation was applied in the model; if it should turn too, don't apply that", jointName(j))
	}
	in.result.note(jointName(j), Moved, describeMove(distance, pivot, turn))
	in.changed = true
	scale := geom.Identity()
	if math.Abs(seen.scale-1) > turnPrecision && isPositive(seen.scale) {
		scale = geom.Scaling(geom.Splat(seen.scale))
	}
	toPivot := geom.Translation(r3.Scale(-1, was.T))
	return in.world.MoveJoint(in.joints[j.Number], geom.Translation(pivot).Mul(turn).Mul(scale).Mul(toPivot))
}

// ballAndSocket is the kind of joint that has a pivot and no axes.
const ballAndSocket = "ball and socket"

func describeMove(distance float64, pivot geom.Vec, turn geom.Affine) string {
	var what []string
	if distance > 0 {
		what = append(what, fmt.Sprintf("its pivot moved %s, to %s", words.Length(distance), describePoint(pivot)))
	}
	switch {
	case turn.Det() < 0:
		what = append(what, "it is mirrored")
	case turn != geom.Identity():
		what = append(what, fmt.Sprintf("it turned by %g degrees", words.Rounded(degreesOf(turn), 3)))
	}
	return strings.Join(what, ", and ")
}

// describePoint gives a point to the millimetre.
func describePoint(p geom.Vec) string {
	// Adding zero turns -0 into 0.
	rounded := func(x float64) float64 { return math.Round(1000*x)/1000 + 0 }
	return fmt.Sprintf("%g, %g, %g", rounded(p.X), rounded(p.Y), rounded(p.Z))
}

// bodyBounds is the space that a body's shapes fill, before and after an edit.
type bodyBounds struct{ was, is geom.Box }

// boundsOfBodies is by body number.
func boundsOfBodies(plans []*plan) map[int]bodyBounds {
	bounds := map[int]bodyBounds{}
	for _, p := range plans {
		old := p.node.Scene.Shape
		if old.Body == nil {
			continue
		}
		b, known := bounds[old.Body.Number]
		if !known {
			b = bodyBounds{was: geom.EmptyBox(), is: geom.EmptyBox()}
		}
		b.was = b.was.Union(old.Bounds())
		if p.own == nil && !p.removed {
			b.is = b.is.Union(old.Bounds())
		}
		for _, c := range p.candidates() {
			b.is = b.is.Union(c.piece.mesh.Bounds())
		}
		bounds[old.Body.Number] = b
	}
	return bounds
}

func unionOf(bounds map[int]bodyBounds) bodyBounds {
	all := bodyBounds{was: geom.EmptyBox(), is: geom.EmptyBox()}
	for _, b := range bounds {
		all.was = all.was.Union(b.was)
		all.is = all.is.Union(b.is)
	}
	return all
}

// awayFrom returns how far a body moved as a whole or drew back from a pivot, or 0 if it was only reshaped.
func (b bodyBounds) awayFrom(pivot geom.Vec) float64 {
	if b.was.Diagonal() == 0 || b.is.Empty() {
		return 0
	}
	// On each axis, the body moved by as much as both of its ends did.
	low := r3.Sub(b.is.Min, b.was.Min)
	high := r3.Sub(b.is.Max, b.was.Max)
	shift := r3.Add(geom.Max(geom.Min(low, high), geom.Vec{}), geom.Min(geom.Max(low, high), geom.Vec{}))
	away := max(r3.Norm(shift), gapBetween(pivot, b.is)-gapBetween(pivot, b.was))

	const least, most, partOfSize = 0.01, 0.09, 0.05
	if away < max(least, min(most, partOfSize*b.was.Diagonal())) {
		return 0
	}
	return away
}

// warnIfLeftBehind serves a joint whose place the model doesn't show.
func (in *injection) warnIfLeftBehind(j *scene.Joint, bounds map[int]bodyBounds) {
	remedy := fmt.Sprintf("move it in a GLB that has its node, without applying its transform, or with hkx set and joint:%d.pivot", j.Number)
	if !j.HasFrames {
		remedy = "hkxkit can't move a " + j.Class
	}
	for _, body := range []*scene.Body{j.A, j.B} {
		if body == nil {
			continue
		}
		if away := bounds[body.Number].awayFrom(j.WorldA().T); away > 0 {
			in.result.warn("%s moved %s away from the pivot of %s, which stays where it was; %s", bodyName(body), words.Length(away), jointName(j), remedy)
			return
		}
	}
}

// warnOfEditedLimits compares the limits in a node's custom properties with the joint's.
func (in *injection) warnOfEditedLimits(j *scene.Joint, n *rigNode) {
	var extras struct {
		Limits []struct {
			Name     string
			Min, Max *float64
		}
	}
	if json.Unmarshal(n.node.Extras, &extras) != nil {
		return
	}
	differs := func(shown *float64, stored float64) bool {
		return shown != nil && math.Abs(*shown-stored) > turnPrecision
	}
	for _, shown := range extras.Limits {
		i := slices.IndexFunc(j.Limits, func(l scene.Limit) bool { return l.Name == shown.Name })
		if i >= 0 && (differs(shown.Min, j.Limits[i].Min) || differs(shown.Max, j.Limits[i].Max)) {
			in.warnOfIgnored("the limits in the custom properties of %s are ignored; change them with hkx set and joint:%d.%s", n.name, j.Number, shown.Name)
			return
		}
	}
}
