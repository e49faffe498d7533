package physics

import (
	"fmt"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// The rules that joints can break.
const (
	RuleJoint = scene.RuleJoint
	RuleAngle = scene.RuleAngle
)

// Check returns the rules that the shapes and joints break, and what could not be checked.
func (w *World) Check() (findings []scene.Finding, unchecked []string) {
	findings, unchecked = w.Shapes.Check()
	for _, j := range w.Joints {
		c := jointChecker{joint: j}
		if err := object.Try(c.check); err != nil {
			c.fault(RuleJoint, "%v", err)
		}
		findings = append(findings, c.findings...)
	}
	for _, ragdoll := range append(w.systems(), w.objectsOf("hkaRagdollInstance")...) {
		if err := object.Try(func() { checkBoneMap(ragdoll) }); err != nil {
			findings = append(findings, scene.Finding{Rule: RuleJoint, Subject: ragdoll.Type.Name, Message: err.Error(), Box: geom.EmptyBox()})
		}
	}
	return findings, append(unchecked, w.Rig.Undecodable()...)
}

func checkBoneMap(ragdoll object.Value) {
	for bone, index := range boneMap(ragdoll).Each {
		if index.Int() >= bodyList(ragdoll).Len() {
			object.Fail("bone %d follows body %d, which doesn't exist", bone, index.Int())
		}
	}
}

type jointChecker struct {
	joint    *Joint
	findings []scene.Finding
}

// fault records a finding once, however many of the joint's copies have it.
func (c *jointChecker) fault(rule, format string, args ...any) {
	f := scene.Finding{Rule: rule, Subject: c.joint.NodeName(), Message: fmt.Sprintf(format, args...), Box: geom.EmptyBox()}
	if pivot := c.joint.WorldA().T; c.joint.HasFrames && geom.Finite(pivot) {
		f.Box = geom.BoxOf(pivot)
	}
	if !slices.ContainsFunc(c.findings, func(old scene.Finding) bool { return old.Message == f.Message }) {
		c.findings = append(c.findings, f)
	}
}

func (c *jointChecker) check() {
	j := c.joint
	if j.A != nil && j.A == j.B {
		c.fault(RuleJoint, "it joins a body to itself")
	}
	if !isRotation(j.FrameA) {
		c.fault(RuleJoint, "its axes on the child are not orthonormal and right-handed")
	}
	if !isRotation(j.FrameB) {
		c.fault(RuleJoint, "its axes on the parent are not orthonormal and right-handed")
	}
	for _, source := range j.Sources {
		c.checkBodies(source)
		c.checkLimits(source.Data)
	}
}

func isRotation(frame geom.Affine) bool {
	const slack = 1e-3
	exact := orthonormal(frame)
	return geom.Distance(frame.X, exact.X) <= slack && geom.Distance(frame.Y, exact.Y) <= slack && geom.Distance(frame.Z, exact.Z) <= slack
}

func (c *jointChecker) checkBodies(source JointSource) {
	if !source.system.Valid() {
		if !source.Holder.Get("entities").Index(0).Deref().Valid() {
			c.fault(RuleJoint, "it has no child body")
		}
		return
	}
	for _, field := range []string{"bodyA", "bodyB"} {
		if index := bodyIndex(source.Holder.Get(field)); index >= bodyList(source.system).Len() {
			c.fault(RuleJoint, "its %s is body %d, which doesn't exist", field, index)
		}
	}
}

func (c *jointChecker) checkLimits(data object.Value) {
	for _, l := range limitAtoms {
		low, high, enabled := l.enabledRange(data)
		why := rangeFault(low, high)
		if !enabled || why == "" {
			continue
		}
		rule := RuleJoint
		if why == beyondATurn {
			rule = RuleAngle
		}
		c.fault(rule, "its %s limit, from %.5g to %.5g degrees, %s", l.name, degrees(low), degrees(high), why)
	}
}

func degrees(radians float64) float64 { return radians * 360 / fullTurn }

const beyondATurn = "goes beyond a full turn"

// rangeFault says what is wrong with the two ends of a limit, or returns "".
func rangeFault(low, high float64) string {
	switch {
	case !geom.Finite(geom.V(low, high, 0)):
		return "is not a number"
	case max(math.Abs(low), math.Abs(high), high-low) > fullTurn+angleSlack:
		return beyondATurn
	case low > high:
		return "is out of order"
	}
	return ""
}

// PulledApart warns of each joint whose two pivots are further apart than an edit meant them to be.
// Draft is the world that was edited, and w is what was read back from it. Some real files have their pivots apart.
func (w *World) PulledApart(draft *World) (warnings []string) {
	var meant []float64
	for _, j := range draft.Joints {
		meant = append(meant, j.gap())
	}
	// An edit can add, remove or split joints, and then only the size of a gap can tell that it was there before.
	paired := len(w.Joints) == len(draft.Joints)
	for i, j := range w.Joints {
		explained := j.gap() <= j.gapSlack() || paired && j.gap() <= meant[i]+j.gapSlack()
		if explained {
			continue
		}
		same := slices.IndexFunc(meant, func(gap float64) bool { return math.Abs(gap-j.gap()) <= j.gapSlack() })
		if same >= 0 && !paired {
			continue
		}
		warnings = append(warnings, fmt.Sprintf("%s: its two pivots are now %s apart, so the engine will jerk its bodies together; to move both, set joint:%d.pivot",
			j.NodeName(), words.Length(j.gap()), j.Number))
	}
	return warnings
}
