package fields_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/layout"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func TestSettingBackRestoresTheBytes(t *testing.T) {
	for path, value := range map[string]string{
		door + ".damageMultiplier": "2.5", door + ".motion.gravityFactor": "0.8", door + ".motion.linearVelocity": "1,2,3",
		door + ".motion.linearVelocity.z": "-4", door + ".name": strings.Repeat("long", 20), "root.@0x10.name": "was null",
		"root.@0x10.active": "false", "root.@0x18:i16": "-2", "root.@0x4": "hex:0102", "object:2.name": "", "@0x0:vec4": "1,2,3",
	} {
		thereAndBack(t, car(t), path, value)
	}
	for _, value := range []string{"x", "head", strings.Repeat("long", 20)} {
		thereAndBack(t, puppet(t), "system.bodyCinfos[0].name", value)
		thereAndBack(t, puppet(t), "system.name", value)
	}
}

func TestAnOffsetLeadsIntoAnArrayOrAString(t *testing.T) {
	if got := set(t, car(t), door+".name.@0x0:u8=0x44").Scene.Bodies[1].Name; got != "Door_left" {
		t.Errorf("the name is %q", got)
	}
	changed := set(t, puppet(t), "system.boneToBodyMap.@0x4:i32=-1")
	if changed.Scene.Skeletons[0].Bones[1].Body != nil {
		t.Error("the second bone still has a body")
	}
}

func TestSampleStringsRestore(t *testing.T) {
	for _, name := range containertest.Names(t) {
		d := documenttest.Sample(t, name)
		if len(d.Data) > 90_000 {
			continue
		}
		var paths []string
		visit(decode(t, dump(t, fields.New(d.File), "root")), "root", func(path string, value any) {
			if text, ok := value.(string); ok && !strings.Contains(text, ":") && strings.HasSuffix(strings.ToLower(path), "name") {
				paths = append(paths, path)
			}
		})
		for i := 0; i < len(paths); i += 1 + len(paths)/stringsTried {
			thereAndBack(t, d, paths[i], "x")
			thereAndBack(t, d, paths[i], strings.Repeat("longer ", 9))
		}
	}
}

const stringsTried = 4

func TestASharedStringIsSplitAndJoinedAgain(t *testing.T) {
	d := documenttest.Sample(t, "real/armoredcore6/c6101.hkx")
	count := func(d *document.Document) int { return len(d.File.Graph.Items) }
	split := 0
	visit(decode(t, dump(t, fields.New(d.File), "root")), "root", func(path string, value any) {
		if _, ok := value.(string); ok && strings.HasSuffix(path, ".name") {
			changed := thereAndBack(t, d, path, "mine")
			split += count(changed) - count(d)
			if n := strings.Count(dump(t, fields.New(changed.File), "root"), `"mine"`); n != 1 {
				t.Errorf("%s changed %d strings", path, n)
			}
		}
	})
	if split == 0 {
		t.Error("no string was shared")
	}
}

func TestBigEndianFilesAreSetInTheirOrder(t *testing.T) {
	b := fixture.NewFor(fixture.WatchDogs, layout.Rules{PointerSize: 4}, true)
	d := documenttest.Parse(t, b.Container(b.Sphere(geom.Vec{}, 1)))
	if changed := thereAndBack(t, d, "userData", "0x01020304"); !bytes.Contains(changed.Data, []byte{1, 2, 3, 4}) {
		t.Error("the bytes are not big-endian")
	}
}

func TestMistakesAreRefusedWithARemedy(t *testing.T) {
	for assignment, want := range map[string]string{
		door + ".materail.friction=1":                   "did you mean " + door + ".material.friction?",
		door + ".friction=1":                            "did you mean " + door + ".material.friction?",
		"rot.@0x10.active=1":                            "did you mean root.@0x10.active?",
		"root.@0x10.rigidBodies[3].name=x":              "has 3 elements, counted from 0; did you mean root.@0x10.rigidBodies[2].name?",
		"root.@0x10.rigidBodies.name=x":                 "did you mean root.@0x10.rigidBodies[0].name?",
		"root.zzzzzz=1":                                 "by offset and type",
		"root..x=1":                                     "can't be read",
		"object:99999.x=1":                              "there is no object 99999",
		"wrapper.header=1":                              "can only be dumped",
		door + ".localFrame.x=1":                        "is null",
		door + ".localFrame=1":                          "links can't be set",
		door + ".material=1":                            "such as " + door + ".material.responseType",
		door + ".autoRemoveLevel=128":                   "from -128 to 127",
		door + ".storageIndex=-1":                       "from 0 to 65535",
		door + ".storageIndex=0x10000":                  "out of range",
		door + ".storageIndex=1.5":                      "no whole number",
		door + ".userData=18446744073709551616":         "out of range",
		door + ".damageMultiplier=1e39":                 "out of range",
		door + ".damageMultiplier=1e-60":                "out of range",
		door + ".damageMultiplier=0,5":                  "not a comma",
		door + ".damageMultiplier=0x3f800000":           "bits:0x3f800000",
		door + ".damageMultiplier=nan:1":                "not the bits of a NaN",
		door + ".motion.gravityFactor=3.4e38":           "16 bits",
		door + ".motion.linearVelocity=1,2":             "3 or 4",
		door + ".motion.linearVelocity.w=int:0x1000000": "out of range",
		door + ".name=hex:6100":                         "zero byte",
		door + ".collidable.shape.aabbCenter=9,9,9":     "would fail verify",
		"root.@0x10.active=yes":                         "true or false",
		"root.@0x14:u32=1":                              "hold a link",
		"root.@0xe:u32=1":                               "hold a link",
		"root.@0xc=hex:0000000000":                      "hold a link",
		"root.@0x10.@0x30:u32=1":                        "hold a link",
		"root.@0x1c=hex:0000000000":                     "past the end",
		"root.@0x1e:u32=1":                              "past them",
		"root.@0x20:u8=1":                               "32 (0x20) bytes",
		"root.@0x18:long=1":                             "is no type",
		"root.@0x18=1":                                  "have no type",
		"body:door.mass=1":                              "0 chassis, 1 door_left, 2 door_right",
		"body:1.mas=1":                                  "did you mean body:1.mass?",
		"body:1=1":                                      "end it in .mass",
		"body:1.filter=0x100000000":                     "out of range",
		"mass":                                          "not PATH=VALUE",
	} {
		if _, _, err := try(car(t), assignment); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", assignment, err, want)
		}
	}
}

func TestBodiesAreFoundByAnyOfTheirNames(t *testing.T) {
	for _, name := range []string{"1", "door_left", "DOOR_LEFT", "body_1", "body_1_door_left"} {
		if d := set(t, car(t), "body:"+name+".filter=0xFFFFFFFF"); d.Scene.Bodies[1].Filter != 0xFFFFFFFF || d.Scene.Bodies[2].Filter != 2 {
			t.Errorf("%s is not the left door", name)
		}
	}
	if d := set(t, set(t, car(t), door+".name=a.b=c"), "body:a.b=c.mass=40"); *d.Scene.Bodies[1].Mass != 40 {
		t.Error("a name with a dot and an equals sign is not found")
	}
	_, _, err := try(set(t, car(t), door+".name=door_right"), "body:door_right.mass=1")
	if err == nil || !strings.Contains(err.Error(), "1 door_right, 2 door_right") {
		t.Errorf("an ambiguous name gives %v", err)
	}
}

func FuzzSet(f *testing.F) {
	for _, seed := range []string{door + ".name=x", door + ".motion.linearVelocity=[1, 2, 3, \"int:4\"]", "root.@0x18:f16=nan", "@4=hex:00",
		"object:3.childInfo[0].shape.radius=0.01", "body:1.mass=4", "body:chassis.friction=1e1", "@0x10.active=-0b1", "object:40[0]=1"} {
		f.Add(seed)
	}
	d := car(f)
	f.Fuzz(func(t *testing.T, assignment string) {
		changed, changes, err := try(d, assignment)
		if err != nil {
			return
		}
		decode(t, string(changes[0].Old))
		if again := set(t, changed, changes[0].Path+"="+string(changes[0].New)); !bytes.Equal(again.Data, changed.Data) {
			t.Errorf("%s is not the value that was stored", changes[0].New)
		}
	})
}
