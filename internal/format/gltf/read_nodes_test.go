package gltf_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
)

func TestTheHierarchyIsKept(t *testing.T) {
	cart := scenetest.Cart(scenetest.At(1, 2, 3))
	model := read(t, string(written(t, cart, false)), nil)
	model.Transform(scene.ModelAxes(false).Inverse())

	i := slices.IndexFunc(model.Nodes, func(n *scene.ModelNode) bool { return n.Name == "joint_0_hinge" })
	hinge := model.Nodes[i]
	got := hinge.World.Mul(scene.ModelAxes(false))
	want := cart.Joints[0].WorldA()
	if geom.Distance(got.T, want.T) > 1e-6 || geom.Distance(got.X, want.X) > 1e-6 {
		t.Errorf("the hinge's frame is %v, want %v", got, want)
	}
	if hinge.Parent.Name != "body_1_left_door" || !strings.Contains(string(hinge.Extras), `"limited hinge"`) {
		t.Errorf("the hinge is under %s, with %s", hinge.Parent.Name, hinge.Extras)
	}
	for _, o := range model.Objects {
		if o.Node.Name != o.Name {
			t.Errorf("%s has the node %s", o.Name, o.Node.Name)
		}
	}
	if !slices.Equal(model.Empty, []string{"joint_0_hinge", "joint_1"}) {
		t.Errorf("the empty nodes are %q", model.Empty)
	}
}

// skinned returns a triangle under an armature that is scaled by 100, with old texts replaced by new ones.
// Its second bone stands 1 along Z. Its vertices follow the first bone, the second, and both.
func skinned(edits ...string) string {
	data := pack(
		[]float32{0, 0, 0, 1, 0, 0, 0, 1, 0},
		[]uint8{0, 9, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0},
		[]uint8{255, 0, 0, 0, 255, 0, 0, 0, 100, 100, 0, 0},
		[]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
		[]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1},
	)
	text := fmt.Sprintf(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[3,0]}],
"nodes":[{"scale":[100,100,100],"children":[1]},{"children":[2]},{"translation":[0,0,1]},{"mesh":0,"skin":0,"translation":[7,0,0]}],
"skins":[{"joints":[1,2]}],"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]}],
"accessors":[{"bufferView":0,"type":"VEC3","componentType":5126,"count":3},
{"bufferView":0,"byteOffset":36,"type":"VEC4","componentType":5121,"count":3},
{"bufferView":0,"byteOffset":48,"type":"VEC4","componentType":5121,"normalized":true,"count":3},
{"bufferView":0,"byteOffset":60,"type":"MAT4","componentType":5126,"count":2}],
"bufferViews":[{"byteLength":%d}],"buffers":[{"uri":"data:;base64,%s"}]}`, len(data), base64.StdEncoding.EncodeToString(data))
	return strings.NewReplacer(edits...).Replace(text)
}

func TestASkinIsPlacedByItsBones(t *testing.T) {
	posed := [3]geom.Vec{geom.V(0, 0, 0), geom.V(100, 0, 100), geom.V(0, 100, 50)}
	for name, c := range map[string]struct {
		text string
		want [3]geom.Vec // the triangle's corners
	}{
		"posed":                   {text: skinned(), want: posed},
		"bones outside the scene": {text: skinned("[3,0]", "[3]"), want: posed},
		"at rest": {
			text: skinned(`"joints"`, `"inverseBindMatrices":3,"joints"`),
			want: [3]geom.Vec{geom.V(0, 0, 0), geom.V(100, 0, 0), geom.V(0, 100, 0)},
		},
		"mirrored": {
			text: skinned("[100,", "[-100,"),
			want: [3]geom.Vec{geom.V(0, 0, 0), geom.V(0, 100, 50), geom.V(-100, 0, 100)},
		},
		"without weights": {
			text: skinned(`,"WEIGHTS_0":2`, ""),
			want: [3]geom.Vec{geom.V(7, 0, 0), geom.V(8, 0, 0), geom.V(7, 1, 0)},
		},
	} {
		model := read(t, c.text, nil)
		object := model.Objects[0]
		for k, vertex := range object.Triangles[0] {
			if geom.Distance(object.Vertices[vertex], c.want[k]) > 1e-9 || len(model.Warnings) > 0 {
				t.Errorf("%s: got %v, and warnings %q", name, object.Mesh, model.Warnings)
			}
		}
	}
}

func TestDamagedSkins(t *testing.T) {
	for want, text := range map[string]string{
		"skin 1 is missing":        skinned(`"skin":0`, `"skin":1`),
		"node 8 is missing":        skinned(`[1,2]`, `[1,8]`),
		"follows bone 1 of 1":      skinned(`[1,2]`, `[1]`),
		"3 bones, but 2 bind":      skinned(`"joints":[1,2]`, `"inverseBindMatrices":3,"joints":[1,2,2]`),
		"and weights for fewer":    skinned(`true,"count":3`, `true,"count":2`),
		"are nested more than":     skinned("[3,0]", "[3]", `{"translation":[0,0,1]}`, `{"children":[0]}`),
		"wrong type for its use, ": skinned(`"JOINTS_0":1`, `"JOINTS_0":0`),
	} {
		if _, err := gltf.Read([]byte(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
