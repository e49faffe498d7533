package physics_test

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/report"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// xmlNode is an object or a field of Havok's XML.
type xmlNode struct {
	Name     string    `xml:"name,attr"`
	Class    string    `xml:"class,attr"`
	Text     string    `xml:",chardata"`
	Children []xmlNode `xml:",any"`
}

func (n xmlNode) get(name string) xmlNode {
	return n.Children[slices.IndexFunc(n.Children, func(c xmlNode) bool { return c.Name == name || c.Class == name })]
}

func (n xmlNode) numbers(t *testing.T) (numbers []float64) {
	for _, word := range strings.Fields(strings.NewReplacer("(", " ", ")", " ").Replace(n.Text)) {
		x, err := strconv.ParseFloat(word, 64)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, x)
	}
	return numbers
}

func TestSampleSkeletonsMatchTheirXML(t *testing.T) {
	var file xmlNode
	if err := xml.Unmarshal(samples.Read(t, "skeletons/expected.xml"), &file); err != nil {
		t.Fatal(err)
	}
	want := file.get("__data__").get("hkaSkeleton")
	bones := want.get("bones").Children
	parents := want.get("parentIndices").numbers(t)
	pose := want.get("referencePose").numbers(t)
	var variables []report.Variable
	for _, v := range file.get("__data__").get("hkxEnvironment").get("variables").Children {
		variables = append(variables, report.Variable{Name: v.get("name").Text, Value: v.get("value").Text})
	}
	names := slices.DeleteFunc(samples.Names(t), func(name string) bool { return !strings.HasPrefix(name, "skeletons/") })
	if len(names) == 0 {
		t.Fatal("no skeletons")
	}
	for _, name := range names {
		d := documenttest.Sample(t, name)
		info := report.Describe(d)
		nodes := glbNodes(t, d)
		if len(info.Skeletons) != 1 || info.Skeletons[0].Name != want.get("name").Text || len(info.Skeletons[0].Bones) != len(bones) {
			t.Fatalf("%s: its skeletons are %v", name, info.Skeletons)
		}
		worlds := map[int]geom.Affine{-1: geom.Identity()}
		for i, bone := range info.Skeletons[0].Bones {
			p := pose[10*i : 10*i+10]
			samePose := slices.EqualFunc(slices.Concat(bone.Translation[:], bone.Rotation[:], bone.Scale[:]), p, func(a, b float64) bool { return math.Abs(a-b) < 1e-5 })
			if bone.Name != bones[i].get("name").Text || bone.Parent != int(parents[i]) || !samePose {
				t.Errorf("%s: bone %d is %v", name, i, bone)
			}
			worlds[i] = worlds[int(parents[i])].Mul(geom.Compose(geom.V(p[0], p[1], p[2]), geom.Quat(p[3:7]), geom.V(p[7], p[8], p[9])))
			if at, ok := nodes[bone.Name]; !ok || geom.Distance(at, worlds[i].T) > 0.01 {
				t.Errorf("%s: the GLB has %s at %v, not %v", name, bone.Name, at, worlds[i].T)
			}
		}
		// The files of Havok 5.5 come from another export.
		if own := strings.Contains(name, "550"); own && len(info.Variables) != 9 || !own && !slices.Equal(info.Variables, variables) {
			t.Errorf("%s: its variables are %v", name, info.Variables)
		}
	}
}

func TestGeneratedBonesLieOnTheirBodies(t *testing.T) {
	d := documenttest.Parse(t, fixture.Puppet(fixture.WatchDogs2))
	nodes := glbNodes(t, d)
	for i, b := range d.Scene.Bodies {
		if bone := d.Scene.Skeletons[0].Bones[i]; bone.Body != b || geom.Distance(nodes[bone.Name], b.World.T) > 1e-6 {
			t.Errorf("bone %s is at %v, and its body at %v", bone.Name, nodes[bone.Name], b.World.T)
		}
	}
}

func TestADamagedSkeletonCostsAWarning(t *testing.T) {
	for _, parent := range []int{0, 7} {
		b := fixture.New(fixture.WatchDogs2)
		system := b.System([]fixture.Body{{Name: "only", Shape: b.Sphere(geom.Vec{}, 1), Mass: 1}}, nil)
		system.Get("skeleton").Deref().Get("parentIndices").Index(0).SetInt(parent)
		d := documenttest.Parse(t, b.Container(system))
		if len(d.Scene.Skeletons) != 0 || len(d.Scene.Shapes) != 1 || !strings.Contains(strings.Join(d.Warnings, ""), "its own ancestor") {
			t.Errorf("parent %d gives %v", parent, d.Warnings)
		}
	}
}
