package obj_test

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/format/obj"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
)

func read(t *testing.T, text string) *scene.Model {
	t.Helper()
	m, err := obj.Read(iotest.OneByteReader(strings.NewReader(text)))
	if err != nil {
		t.Fatalf("%v, in %.200q", err, text)
	}
	scenetest.CheckModel(t, m)
	return m
}

const (
	cleanVertices = "v 0 0 0\nv 1.5 0 0\nv 1.5 2.25 0\nv 0 2.25 -0.5\n"
	clean         = "o hull_3\n" + cleanVertices + "usemtl surface_1\nf 1 2 3\nf 1 3 4\n"
)

func spellings() map[string]string {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	encode := func(e encoding.Encoding) string {
		text, _ := e.NewEncoder().String(clean)
		return text
	}
	return map[string]string{
		"CRLF":               replace("\n", "\r\n"),
		"CR":                 replace("\n", "\r"),
		"BOM":                "\uFEFF" + clean,
		"joined":             "# a\n\uFEFF" + clean + "\x1A",
		"UTF-16":             encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16, big-endian": encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"tabs":               replace(" ", "\t ", "\n", " \n\n\t"),
		"no-break spaces":    replace(" ", "\u00A0"),
		"no last newline":    strings.TrimSpace(clean),
		"continued":          replace(" ", " \\\r\n"),
		"comments":           "# from C:\\models\\\n" + replace("\n", " # note\n"),
		"upper case":         replace("v ", "V ", "f ", "F ", "usemtl", "USEMTL"),
		"group":              replace("o ", "g "),
		"negative":           replace("f 1 2 3", "f -4 -3 -2"),
		"slashes":            "vt 0 0\nvn 0 0 1\ns off\n" + replace("f 1 2 3", "f 1/1/1 2//1 3/1"),
		"quad":               replace("3\nf 1 3 4", "3 4"),
		"colours":            replace("-0.5", "-0.5 1 0.5 0", "1.5 0 0", "1.5 0 0 1"),
		"exponents":          replace("1.5", "+1.5E+000", "-0.5", "-5e-1"),
		"decimal commas":     replace("1.5", "1,500", ".", ","),
		"commas between":     replace("1.5 2.25 0", "1.5, 2.25, 0"),
		"vertices first":     cleanVertices + replace(cleanVertices, ""),
		"vertices last":      replace(cleanVertices, "") + cleanVertices,
		"early material":     "usemtl surface_1\n" + replace("usemtl surface_1\n", ""),
		"namespaces":         replace("o ", "g car:", "usemtl ", "usemtl car:"),
	}
}

func TestSpellingsGiveTheSameModel(t *testing.T) {
	want := read(t, clean)
	if got := scenetest.Summary(want); got != "hull_3 4v 2t surface_1" {
		t.Fatal(got)
	}
	for name, text := range spellings() {
		if got := read(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %s, warnings %q", name, scenetest.Summary(got), got.Warnings)
		}
	}
}

// expand turns | into a line's end, V into three vertices and F into a face on the latest three.
var expand = strings.NewReplacer("|", "\n", "V", "v 0 0 0\nv 1 0 0\nv 0 1 0", "F", "f -3 -2 -1").Replace

var habits = []struct{ name, text, want, warning string }{
	{"no name", "V|F", " 3v 1t -", ""},
	{"spaces", "o my  door|V|F|o|g left wing|V|F", "my door 3v 1t -; left wing 3v 1t -", ""},
	{"Windows-1252", "o t\xFCr\x1b|V|F", "tür\uFFFD 3v 1t -", ""},
	{"Blender's groups", "o hull_3.001|V|g hull_3.001_Mesh|F|g off|F|o Cube|V|g Cube_Cube|F", "hull_3.001 3v 2t -; Cube 3v 1t -", ""},
	{"Blender's material groups", "g mesh_0_Mesh|V|g mesh_0_a|usemtl a|F|g mesh_0_(null)|usemtl (null)|F", "mesh_0_Mesh 3v 2t a -", ""},
	{"Blender's vertex groups", "g a_a|V|g off|F|g b_b|V|g off|F", "a_a 3v 1t -; b_b 3v 1t -", ""},
	{"a shape's vertex groups", "g hull_1_a|V|g seat|F|g off|F|g back|F|g hull_2_b|V|g seat|F", "hull_1_a 3v 3t -; hull_2_b 3v 1t -", ""},
	{"vertex and material groups", "g mesh_0_M|V|g seat|g mesh_0_a|usemtl a|F|g back|F", "mesh_0_M 3v 2t a", ""},
	{"Blender's named vertex groups", "# Blender 3.4.1|g a_a|V|g seat|F|g b_b|V|g off|F|g seat|F", "a_a 3v 1t -; b_b 3v 2t -", ""},
	{"groups under a heading", "g my_car|V|g door|F|g wheel|F", "door 3v 1t -; wheel 3v 1t -", ""},
	{"a group after a cloud", "g hull_1|V|g b|V|F", "hull_1 3v 0t; b 3v 1t -", ""},
	{"Maya", "g default|V|g body_0 hull_1|F|g default|V|g hull_2 body_0|F", "hull_1 3v 1t -; hull_2 3v 1t -", ""},
	{"Maya's copy", "g default|V|g hull_1 a|F|g default|V|g hull_1 b|F", "hull_1 3v 1t -; hull_1 3v 1t -", ""},
	{"Maya's sets", "g default|V|g hull_1 a|F|g hull_1 b|F", "hull_1 3v 2t -", ""},
	{"shape under shape", "V|g hull_1 hull_2|F", "hull_1 3v 1t -", "line 4: a group that names several"},
	{"3ds Max", "V|o box_1|g box_1|usemtl Material #25|F|V|o b|g b|F", "box_1 3v 1t Material #25; b 3v 1t Material #25", ""},
	{"shapes as groups", "o Scene|g hull_1|V|F|g hull_2|V|F", "hull_1 3v 1t -; hull_2 3v 1t -", ""},
	{"reopened group", "g a|V|F|g b|V|F|g a|V|F", "a 6v 2t -; b 3v 1t -", ""},
	{"reopened object", "V|o a|F|o b|F|o a|F", "a 3v 2t -; b 3v 1t -", ""},
	{"copied object", "o a|V|F|o a|V|F", "a 3v 1t -; a 3v 1t -", ""},
	{"copy after its vertices", "V|o a|g a|F|V|o a|g a|F", "a 3v 1t -; a 3v 1t -", ""},
	{"materials", "V|usemtl a|F|usemtl None|F|usemtl a|F", " 3v 3t a -", ""},
	{"cloud", "o a|V|F|o hull_1|V|o b|V|F", "a 3v 1t -; hull_1 3v 0t; b 3v 1t -", ""},
	{"clouds before names", "V|o a|F|V|o hull_1|V|V|o hull_2", "a 3v 1t -; hull_1 3v 0t; hull_2 6v 0t", ""},
	{"lines and points", "V|V|o a|l 1 2 3|o b|p 4 5", "a 3v 0t; b 3v 0t", ""},
	{"only vertices", "V", " 3v 0t", ""},
	{"loose", "o a|V|F|V|l 3 4", "a 3v 1t -", `"a": vertices that belong to no face are left out (3)`},
	{"degenerate", "V|f 1 1 2|f 3 3 3 3", " 3v 3t -", ""},
	{"bow tie", "V|v 1 1 0|f 1 2 3 4", " 4v 2t -", "line 5: a face crosses itself"},
	{"curves", "V|F|cstype bspline|curv 0 1 1 2", " 3v 1t -", "line 5: curves"},
	{"stray text", "hello|V|F|again", " 3v 1t -", `line 1: lines that are not OBJ are skipped, such as "hello"`},
}

func TestObjectsInEveryHabit(t *testing.T) {
	for _, c := range habits {
		m := read(t, expand(c.text))
		if got := scenetest.Summary(m); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		if len(m.Warnings) != min(len(c.warning), 1) || !strings.Contains(strings.Join(m.Warnings, ""), c.warning) {
			t.Errorf("%s: warned %q, want %q", c.name, m.Warnings, c.warning)
		}
	}
}

func TestAMaterialThatCarriesOverIsMarked(t *testing.T) {
	for text, want := range map[string][]bool{
		"o a|V|usemtl x|F|o b|V|F|o c|V|F":     {false, true, true},
		"o a|V|usemtl x|F|o b|V|usemtl x|F":    {false, false},
		"usemtl x|o a|V|F|usemtl y|o b|V|F":    {false, false},
		"o a|V|F|o b|V|F":                      {false, false},
		"o a|V|usemtl x|F|o b|V|F|usemtl y|F":  {false, false},
		"o a|V|usemtl x|F|o b|V|usemtl None|F": {false, false},
	} {
		var got []bool
		for _, o := range read(t, expand(text)).Objects {
			got = append(got, o.InheritsMaterial)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestObjectsWithoutGeometryAreListed(t *testing.T) {
	for text, want := range map[string][]string{
		"o hull_1|o hull_2|V|F|o lamp":          {"hull_1", "lamp"},
		"g hull_1|g hull_2|V|g seat|F":          {"hull_1"},
		"o Scene|g hull_1|V|F":                  nil,
		"g mesh_0_Mesh|V|g mesh_0_a|usemtl a|F": nil,
		"V|o a|F|o b|F|o a|F":                   nil,
	} {
		got := read(t, expand(text)).Empty
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestConcaveFace(t *testing.T) {
	if area := read(t, expand("v 0 0 0|v 2 1 0|v 4 0 0|v 2 4 0|f 1 2 3 4")).Objects[0].Area(); area != 6 {
		t.Errorf("got area %v, want 6", area)
	}
}

func TestErrorsNameTheLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "no vertices",
		"V|v 1 2":               "line 4: a vertex needs",
		"v 1,2,3":               `line 1: "1,2,3" is not`,
		"v 1 nan 3":             `line 1: "nan" is not`,
		"v 1 2 1e39":            `line 1: "1e39" is not`,
		"v 1 2 -1.#IND":         `line 1: "-1.#IND" is not`,
		"v 1,234.5 0 0":         `line 1: "1,234.5" is not`,
		"v 0.5 0 0|v 1,234 0 0": "line 2: the file has decimal points, so the comma in 1,234",
		"v 1 \\|2 3|f 1 1":      "line 3: a face needs three",
		"V|f 0 1 2":             "line 4: there is no vertex 0",
		"V|f 1 2 4|F":           "line 4: there is no vertex 4",
		"V|f 1 2 -4":            "line 4: vertex -4 lies before",
		"V|f 1 2 3.5":           `line 4: "3.5" is not a vertex number`,
		"V|f 1 2 4294967297":    "line 4: \"4294967297\" is not a vertex number",
		"V|\x00\x00\x00":        "line 4: this is not text",
	} {
		if _, err := obj.Read(strings.NewReader(expand(text))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLimitsAndFailedReads(t *testing.T) {
	var many strings.Builder
	for i := range limit.PlacedShapes + 1 {
		fmt.Fprintln(&many, "o", i)
	}
	for want, r := range map[string]io.Reader{
		"more than 200000 objects": strings.NewReader(many.String()),
		"line 2 is longer":         strings.NewReader("\nf" + strings.Repeat(" 1", 17<<20)),
		"unexpected EOF":           io.MultiReader(strings.NewReader(clean+"f 1"), iotest.ErrReader(io.ErrUnexpectedEOF)),
	} {
		if _, err := obj.Read(r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range spellings() {
		f.Add(text)
	}
	for _, c := range habits {
		f.Add(expand(c.text))
	}
	f.Add(expand("v 0 0 0|v 2 0 0|v 2 1 0|v 1 1 0|v 1 2 0|v 0 2 0|f 1 2 3 4 5 6|f 6 4 2 5 3 1 4 2 6 1 5 3 2 4"))
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := obj.Read(strings.NewReader(text)); err == nil {
			scenetest.CheckModel(t, m)
		} else if words.Printable(err.Error()) != err.Error() {
			t.Errorf("%q is not one plain line", err)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, cells := range []int{100, 316} {
		text := written(b, scenetest.Terrain(cells), "", false)
		b.Run(fmt.Sprint(2*cells*cells, " triangles"), func(b *testing.B) {
			b.ReportAllocs()
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := obj.Read(strings.NewReader(text)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
