package packxml_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/havok/packfile"
	"github.com/hkxkit/hkxkit/internal/havok/packxml"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// element is any element of Havok's XML.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Comments   string     `xml:",comment"`
	Children   []element  `xml:",any"`
}

func (e element) attribute(name string) string {
	for _, a := range e.Attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

type document struct {
	top     element
	objects map[string]element
	root    string
}

func parse(t *testing.T, text []byte) document {
	t.Helper()
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, ascii io.Reader) (io.Reader, error) { return ascii, nil }
	d := document{objects: map[string]element{}}
	if err := decoder.Decode(&d.top); err != nil {
		t.Fatal(err)
	}
	d.root = d.top.attribute("toplevelobject")
	for _, o := range d.top.Children[0].Children {
		d.objects[o.attribute("name")] = o
		if d.root == "" && o.attribute("class") == "hkRootLevelContainer" {
			d.root = o.attribute("name")
		}
	}
	return d
}

func write(t *testing.T, data []byte) []byte {
	t.Helper()
	f, err := packfile.Read(data)
	if err != nil {
		t.Fatal(err)
	}
	text, err := packxml.Write(f)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// comparison walks two documents from their roots, since the names and the order of objects mean nothing.
type comparison struct {
	t         *testing.T
	got, want document
	byHavok   bool // the twin has signatures, comments, and Havok's order of fields
	twins     map[string]string
}

func (c comparison) objects(path, got, want string) {
	if twin, seen := c.twins[want]; seen {
		if twin != got {
			c.t.Errorf("%s leads to %s, want %s", path, got, twin)
		}
		return
	}
	c.twins[want] = got
	c.elements(path+">"+c.want.objects[want].attribute("class"), c.got.objects[got], c.want.objects[want])
}

func (c comparison) elements(path string, got, want element) {
	outline := func(e element) string {
		line := fmt.Sprintln(e.XMLName.Local, e.attribute("class"), e.attribute("numelements"), len(e.Children))
		if e.XMLName.Local == "hkparam" {
			line += e.attribute("name")
		}
		if c.byHavok {
			line += e.attribute("signature") + e.Comments
		}
		return line
	}
	split := func(e element) []string {
		return strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(e.Text))
	}
	gotWords := split(got)
	wantWords := split(want)
	if outline(got) != outline(want) || len(gotWords) != len(wantWords) {
		c.t.Errorf("%s is %q with %d words, want %q with %d", path, outline(got), len(gotWords), outline(want), len(wantWords))
		return
	}
	for i, word := range wantWords {
		if _, isObject := c.want.objects[word]; isObject {
			c.objects(path, gotWords[i], word)
		} else if gotWords[i] != word {
			c.t.Errorf("%s: word %d is %s, want %s", path, i, gotWords[i], word)
		}
	}
	for i, child := range want.Children {
		name := child.attribute("name")
		if !c.byHavok && name != "" {
			i = max(slices.IndexFunc(got.Children, func(e element) bool { return e.attribute("name") == name }), 0)
		}
		c.elements(path+"."+name, got.Children[i], child)
	}
}

func TestTwinsMatchValueForValue(t *testing.T) {
	for _, pair := range []struct {
		binary, twin string
		byHavok      bool
	}{
		{binary: "xml-twin/wisp.hkx", twin: "xml-twin/wisp.xml", byHavok: true},
		{binary: "motion/550-4001.hkx", twin: "motion/550.xml", byHavok: true},
		{binary: "motion/550-8101.hkx", twin: "motion/550.xml", byHavok: true},
		{binary: "motion/550-8111.hkx", twin: "motion/550.xml", byHavok: true},
		{binary: "../../samples/skeletons/2012_2-8111.hkx", twin: "../../samples/skeletons/expected.xml"},
		{binary: "../../samples/skeletons/2012_2-4001.hkx", twin: "../../samples/skeletons/expected.xml"},
	} {
		t.Run(pair.binary, func(t *testing.T) {
			got := parse(t, write(t, animtest.Sample(t, pair.binary)))
			want := parse(t, animtest.Sample(t, pair.twin))
			c := comparison{t: t, got: got, want: want, byHavok: pair.byHavok, twins: map[string]string{}}
			c.objects("", got.root, want.root)
			if len(c.twins) != len(want.objects) || len(got.objects) != len(want.objects) {
				t.Errorf("compared %d of %d objects, want %d", len(c.twins), len(got.objects), len(want.objects))
			}
			if pair.byHavok && (len(got.top.Attributes) != len(want.top.Attributes) || !slices.Equal(got.top.Attributes[:2], want.top.Attributes[:2])) {
				t.Errorf("the root has %v, want %v", got.top.Attributes, want.top.Attributes)
			}
		})
	}
}

func (d document) first(t *testing.T, classPrefix string) element {
	t.Helper()
	for _, o := range d.top.Children[0].Children {
		if strings.HasPrefix(o.attribute("class"), classPrefix) {
			return o
		}
	}
	t.Fatalf("there is no %s", classPrefix)
	return element{}
}

// This twin was exported in another run, so only its skeleton is the binary's.
func TestSkeletonOfHavok5MatchesItsTwin(t *testing.T) {
	got := parse(t, write(t, animtest.Sample(t, "allosaur/skeleton-550-4001.hkx")))
	want := parse(t, animtest.Sample(t, "allosaur/skeleton-550.xml"))
	c := comparison{t: t, got: got, want: want, twins: map[string]string{}}
	c.elements("", got.first(t, "hkaAnimationContainer"), want.first(t, "hkaAnimationContainer"))
	if len(c.twins) != 1+93 {
		t.Errorf("compared %d objects, want a skeleton and its 93 bones", len(c.twins))
	}
}

// This twin is of Havok 5.5 and its binary of 6.6, which names some classes and fields otherwise.
func TestSplineMatchesItsTwin(t *testing.T) {
	got := parse(t, write(t, animtest.Sample(t, "allosaur/run-spline32-660-4011.hkx"))).first(t, "hkaSpline")
	want := parse(t, animtest.Sample(t, "allosaur/run-spline32-550.xml")).first(t, "hkaSpline")
	for i, field := range want.Children {
		if name := field.attribute("name"); name != "annotationTracks" && got.Children[i].Text != field.Text {
			t.Errorf("%s differs", name)
		}
	}
}

func TestEveryPackfileIsWrittenOrItsClassIsNamed(t *testing.T) {
	names := containertest.Names(t)
	for _, name := range animtest.SampleNames(t) {
		names = append(names, "../data/animations/"+name)
	}
	for _, name := range names {
		f := containertest.Open(t, name).Packfile
		if f == nil {
			continue
		}
		text, err := packxml.Write(f)
		unknown := ""
		for _, class := range []string{"hknpBSMaterialProperties", "fsnpCustomMeshParameter", "nomadStaticPhysResourceData", "nomadVehiclePhysResourceData"} {
			if bytes.Contains(samples.Read(t, name), []byte(class)) {
				unknown = class
			}
		}
		switch {
		case unknown != "" && (err == nil || !strings.Contains(err.Error(), unknown)):
			t.Errorf("%s: got %v, want an error that names %s", name, err, unknown)
		case unknown != "":
		case err != nil:
			t.Errorf("%s: %v", name, err)
		case len(parse(t, text).objects) != len(f.Graph.Objects()):
			t.Errorf("%s: the XML lacks some of its %d objects", name, len(f.Graph.Objects()))
		}
	}
}

func TestOwnEnumsAreNamed(t *testing.T) {
	text := write(t, samples.Read(t, "../data/storage/h03_1500.hkx"))
	// No built-in class has this enum.
	if want := `<hkparam name="stridingType">INDICES_INT16</hkparam>`; !bytes.Contains(text, []byte(want)) {
		t.Errorf("the XML lacks %s", want)
	}
}
