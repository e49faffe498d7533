package scene_test

import (
	"testing"

	"github.com/hkxkit/hkxkit/internal/scene"
)

func TestRigNamesAreRead(t *testing.T) {
	for name, want := range map[string]scene.RigName{
		"body_1_door_left":          {Role: scene.BodyRole, Number: 1, Label: "door_left"},
		"Body_New_12_Rear wing.001": {Role: scene.BodyRole, Number: 12, New: true, Label: "Rear wing"},
		"joint_new_0_mount":         {Role: scene.JointRole, New: true, Label: "mount"},
		"joint_3.002":               {Role: scene.JointRole, Number: 3},
		"skeleton_0_puppet":         {Role: scene.SkeletonRole, Label: "puppet"},
		"body":                      {},
		"body_new_spoiler":          {},
		"joint_3rd":                 {},
		"hull_3":                    {},
	} {
		got, ok := scene.ParseRigName(name)
		if got != want || ok != (want.Role != "") {
			t.Errorf("%s: got %+v, %v", name, got, ok)
		}
	}
}

func TestHullsIsReadAsAKind(t *testing.T) {
	want := scene.ObjectName{Kind: scene.Hulls, Number: 3, New: true}
	if got, _ := scene.ParseObjectName("Hulls_new_3.001"); got != want {
		t.Errorf("got %+v", got)
	}
}
