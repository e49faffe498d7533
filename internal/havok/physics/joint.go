package physics

import (
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/hkmath"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Joint is a joint, tied to its objects.
type Joint struct {
	*scene.Joint
	Sources []JointSource // an hkp ragdoll holds a second copy
}

// JointSource is one stored copy of a joint: the record that names it and its bodies, and its constraint data.
type JointSource struct {
	Holder, Data object.Value

	system object.Value // of an hknp joint
	index  int          // in that system
}

var jointKinds = []struct{ class, kind string }{
	{class: "hkpRagdollConstraintData", kind: "ragdoll"},
	{class: "hkpLimitedHingeConstraintData", kind: "limited hinge"},
	{class: "hkpHingeConstraintData", kind: "hinge"},
	{class: "hkpBallAndSocketConstraintData", kind: "ball and socket"},
}

// Each atom starts with its hkpConstraintAtom::AtomType, which confirms that a layout has it in the right place.
const (
	atomAngLimit     = 14
	atomTwistLimit   = 15
	atomConeLimit    = 16
	atomAngMotor     = 18
	atomRagdollMotor = 19
)

// limitAtom says where constraint data keeps one of its limits.
type limitAtom struct {
	name, path string
	atomType   int
	aboutAxis  bool // the angle turns about the joint's first axis, so a mirror reverses it
}

const coneLimit = "cone"

var limitAtoms = []limitAtom{
	{name: "angle", path: "atoms.angLimit", atomType: atomAngLimit, aboutAxis: true},
	{name: "twist", path: "atoms.twistLimit", atomType: atomTwistLimit, aboutAxis: true},
	{name: coneLimit, path: "atoms.coneLimit", atomType: atomConeLimit},
	{name: "plane", path: "atoms.planesLimit", atomType: atomConeLimit},
}

// atomAt returns an atom of constraint data, if it has one of the right type there.
func atomAt(data object.Value, path string, atomType int) object.Value {
	atom := data.Find(path)
	if !atom.Valid() || atom.Get("type").Int() != atomType {
		return object.Value{}
	}
	return atom
}

func (l limitAtom) in(data object.Value) object.Value { return atomAt(data, l.path, l.atomType) }

// enabledRange returns the limit's two ends, if the data has it and it is switched on.
func (l limitAtom) enabledRange(data object.Value) (low, high float64, ok bool) {
	atom := l.in(data)
	if !atom.Valid() || atom.Get("isEnabled").Int() == 0 {
		return 0, 0, false
	}
	low = atom.Get("minAngle").Float()
	if l.name == coneLimit {
		// A cone's angle is never negative, and files switch its lower limit off with -100.
		low = max(low, 0)
	}
	return low, atom.Get("maxAngle").Float(), true
}

func newJoint(source JointSource, child, parent *scene.Body) *Joint {
	data := source.Data
	if !data.Valid() {
		object.Fail("a constraint has no data")
	}
	j := &Joint{
		Joint:   &scene.Joint{Name: source.Holder.Find("name").Text(), A: child, B: parent, Class: data.Type.Name, Kind: data.Type.Name},
		Sources: []JointSource{source},
	}
	for _, k := range jointKinds {
		if data.Is(k.class) {
			j.Kind = k.kind
		}
	}
	j.readData()
	return j
}

// readData reads the joint's frames and limits.
func (j *Joint) readData() {
	data := j.Sources[0].Data
	j.FrameA = geom.Identity()
	j.FrameB = geom.Identity()
	if frames := data.Find("atoms.transforms"); frames.Valid() {
		j.FrameA = hkmath.Transform(frames.Get("transformA"))
		j.FrameB = hkmath.Transform(frames.Get("transformB"))
		j.HasFrames = true
	} else if pivots := data.Find("atoms.pivots"); pivots.Valid() {
		j.FrameA.T = hkmath.Vec(pivots.Get("translationA"))
		j.FrameB.T = hkmath.Vec(pivots.Get("translationB"))
		j.HasFrames = true
	}
	j.Limits = nil
	for _, l := range limitAtoms {
		low, high, enabled := l.enabledRange(data)
		if enabled && isFinite(low) && isFinite(high) {
			j.Limits = append(j.Limits, scene.Limit{Name: l.name, Min: words.Shortest(low), Max: words.Shortest(high)})
		}
	}
}

// NodeName returns the joint's name in exported models and in messages.
func (j *Joint) NodeName() string { return scene.NodeName("joint", j.Number, j.Name) }

// gap returns how far apart the joint's two pivots are.
func (j *Joint) gap() float64 {
	if !j.HasFrames {
		return 0
	}
	return geom.Distance(j.WorldA().T, j.WorldB().T)
}

// gapSlack returns the gap that rounding can explain.
func (j *Joint) gapSlack() float64 {
	const least, share = 0.001, 1e-5
	return least + share*geom.Largest(j.WorldA().T)
}

func (s JointSource) dataPointer() object.Value {
	if s.system.Valid() {
		return s.Holder.Get("constraintData")
	}
	return s.Holder.Get("data")
}
