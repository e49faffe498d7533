package scene

import (
	"regexp"
	"strconv"
	"strings"
)

// Role says what a node of a model stands for, when that is no shape.
type Role string

// The roles, spelled as in names.
const (
	BodyRole     Role = "body"
	JointRole    Role = "joint"
	SkeletonRole Role = "skeleton"
)

// RigName is what the name of a body's, a joint's or a skeleton's node says.
type RigName struct {
	Role   Role
	Number int
	New    bool   // a new one like that of the number, as in body_new_1_spoiler
	Label  string // what follows the number, without Blender's ".001"
}

var rigName = regexp.MustCompile(`(?i)^(body|joint|skeleton)_(new_)?(\d{1,9})(?:[_ -](.*?))?(?:\.\d+)*$`)

// ParseRigName reads a name such as body_1_door or joint_new_0_mount, in any letter case.
func ParseRigName(name string) (RigName, bool) {
	m := rigName.FindStringSubmatch(strings.TrimSpace(name))
	if m == nil {
		return RigName{}, false
	}
	number, _ := strconv.Atoi(m[3]) // nine digits always fit
	return RigName{Role: Role(strings.ToLower(m[1])), Number: number, New: m[2] != "", Label: m[4]}, true
}
