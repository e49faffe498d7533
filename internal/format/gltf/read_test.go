package gltf_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/scene/scenetest"
)

func read(t *testing.T, data string, folder fs.FS) *scene.Model {
	t.Helper()
	m, err := gltf.Read([]byte(data), folder)
	if err != nil {
		t.Fatalf("%v, in %.700q", err, data)
	}
	scenetest.CheckModel(t, m)
	return m
}

// The buffer holds one unit square in several encodings, each under the accessor that its comment gives.
var buffer = pack(
	[]float32{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0},                       // 0; 9 replaces the values of an empty accessor with the last three
	[]uint16{0, 1, 2, 0, 2, 3},                                          // 1
	[]uint8{1, 2, 0, 3, 1, 2, 3, 0},                                     // 2, a strip; then the sparse indices
	[]float32{9, 0, 0, 0, 9, 1, 0, 0, 9, 1, 1, 0, 9, 0, 1, 0},           // 3, interleaved
	[]int16{0, 0, 0, 32767, 0, 0, 32767, 32767, 0, 0, 32767, 0},         // 4, normalized
	[]uint8{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0}, // 5, unindexed
	[]uint32{0, 1, 2, 0, 2, 3},                                          // 6 and 7, a triangle each
	[]float32{float32(math.NaN()), 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0},     // 8
)

func pack(arrays ...any) (data []byte) {
	for _, array := range arrays {
		data, _ = binary.Append(data, binary.LittleEndian, array)
	}
	return data
}

var embedded = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(buffer)

const (
	squareNode      = `{"name":"mesh_0","mesh":0}`
	squarePrimitive = `{"attributes":{"POSITION":0},"indices":1,"material":0}`
)

// square returns a glTF of the square, with each old text replaced by the new one that follows it.
func square(edits ...string) string {
	return strings.NewReplacer(edits...).Replace(`{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
"nodes":[` + squareNode + `],"meshes":[{"name":"Plane","primitives":[` + squarePrimitive + `]}],
"materials":[{"name":"surface_1"}],"accessors":[
{"bufferView":0,"type":"VEC3","componentType":5126,"count":4},
{"bufferView":0,"byteOffset":48,"type":"SCALAR","componentType":5123,"count":6},
{"bufferView":0,"byteOffset":60,"type":"SCALAR","componentType":5121,"count":4},
{"bufferView":1,"byteOffset":4,"type":"VEC3","componentType":5126,"count":4},
{"bufferView":0,"byteOffset":132,"type":"VEC3","componentType":5122,"normalized":true,"count":4},
{"bufferView":0,"byteOffset":156,"type":"VEC3","componentType":5121,"count":6},
{"bufferView":0,"byteOffset":176,"type":"SCALAR","componentType":5125,"count":3},
{"bufferView":0,"byteOffset":188,"type":"SCALAR","componentType":5125,"count":3},
{"bufferView":0,"byteOffset":200,"type":"VEC3","componentType":5126,"count":4},
{"type":"VEC3","componentType":5126,"count":4,"sparse":{"count":3,
 "indices":{"bufferView":0,"byteOffset":64,"componentType":5121},"values":{"bufferView":0,"byteOffset":12}}}],
"bufferViews":[{"buffer":0,"byteLength":248},{"buffer":0,"byteOffset":68,"byteLength":64,"byteStride":16}],
"buffers":[{"byteLength":248,"uri":"` + embedded + `"}]}`)
}

func withTop(member string) string { return square(`"scene":0`, member) }

func forms() map[string]string {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(square())
	return map[string]string{
		"plain":        square(),
		"BOM and CRLF": "\uFEFF" + square("\n", "\r\n"),
		"UTF-16":       wide,
		"whole floats": square(`"count":6`, `"count":6.0`),
		"separate":     square(embedded, "./bin/my%20car.bin"),
		"unescaped":    square(embedded, `bin\\100%25.bin`),
		"strip":        square(`"indices":1`, `"indices":2,"mode":5`),
		"fan":          square(`"indices":1`, `"mode":6`),
		"interleaved":  square(`"POSITION":0`, `"POSITION":3`),
		"quantized":    square(`"POSITION":0`, `"POSITION":4`, `"scene":0`, `"extensionsRequired":["KHR_mesh_quantization","KHR_texture_transform"]`),
		"unindexed":    square(`0},"indices":1`, `5}`),
		"sparse":       square(`"POSITION":0`, `"POSITION":9`),
		"primitives":   square(`"indices":1`, `"indices":6,"material":0},{"attributes":{"POSITION":3},"indices":7`),
		"no scenes":    square(`"scene":0,"scenes":[{"nodes":[0]}],`, "", squareNode, squareNode+`,{"children":[0]}`),
		"mesh's name":  square(`"name":"mesh_0",`, "", "Plane", "mesh_0"),
		"nested": square(squareNode, `{"matrix":[0,2,0,0,-2,0,0,0,0,0,2,0,0,-2,0,1],"children":[1]},`+
			`{"name":"mesh_0","mesh":0,"translation":[1,0,0],"rotation":[0,0,-0.7071,0.7071],"scale":[0.5,0.5,0.5]}`),
		"keys in another case": square(`"mesh":0`, `"mesh":0,"Scale":[5,5,5],"NAME":"x"`, `"POSITION":0`, `"POSITION":0,"position":8`),
		"a later version":      square(`"2.0"`, `"2.1","minVersion":"2.0"`),
		"escaped base64":       square(embedded, strings.NewReplacer("=", "%3D", "+", "%2b", "data:", "DATA:").Replace(embedded)),
		"escaped bytes":        square(embedded, "data:,"+url.PathEscape(string(buffer))),
		"hidden": square(`"scene":0`, `"extensionsRequired":["KHR_node_visibility"]`,
			`"mesh":0`, `"mesh":0,"extensions":{"KHR_node_visibility":{"visible":false}}`),
		"needs only looks": square(`"scene":0`, `"extensionsRequired":["ACME_shine","KHR_techniques_webgl"]`,
			`"surface_1"`, `"surface_1","extensions":{"ACME_shine":{}}`),
		"name on the parent":  square(squareNode, `{"name":"mesh_0","children":[1]},{"children":[2]},{"mesh":0}`),
		"another empty scene": square(`{"nodes":[0]}`, `{"nodes":[0]},{}`),
		"a child for each material": square(squareNode, `{"name":"mesh_0","children":[1,2]},{"mesh":0},{"mesh":1}`,
			`"indices":1`, `"indices":6,"material":0}]},{"primitives":[{"attributes":{"POSITION":3},"indices":7`),
		"mirrored": square(`"mesh":0`, `"mesh":0,"scale":[-1,1,1],"translation":[1,0,0]`),
	}
}

var folder = fstest.MapFS{"bin/my car.bin": {Data: buffer}, "bin/100%25.bin": {Data: buffer}}

func TestFormsGiveTheSameSquare(t *testing.T) {
	for name, text := range forms() {
		m := read(t, text, folder)
		o := m.Objects[0]
		o.Mesh = o.Welded()
		if got := scenetest.Summary(m); got != "mesh_0 4v 2t surface_1" || len(m.Warnings) > 0 {
			t.Fatalf("%s: got %q, warnings %q", name, got, m.Warnings)
		}
		up := geom.V(0, 0, 1)
		bounds := o.Bounds()
		if max(geom.Distance(o.Normal(0), up), geom.Distance(o.Normal(1), up), geom.Largest(bounds.Min), geom.Distance(bounds.Max, geom.V(1, 1, 0))) > 1e-12 {
			t.Errorf("%s: got %v", name, o.Mesh)
		}
	}
}

func TestObjectsAndWarnings(t *testing.T) {
	const one = "mesh_0 4v 2t surface_1"
	for _, c := range []struct{ text, want, warning string }{
		{square(`[0]`, `[0,1]`, squareNode, squareNode+","+squareNode), one + "; " + one, ""},
		{square(`"indices":1,"material":0`, `"indices":6`), "mesh_0 3v 1t -", ""},
		{square(squareNode, squareNode+`,{"name":"spare","mesh":0}`), one, `left out: "spare"`},
		{square(squareNode, `{"name":"crate","children":[1]},{"mesh":0}`), "Plane 4v 2t surface_1", ""},
		{square(squareNode, `{"name":"crate","children":[1]},{"mesh":0}`, `"name":"Plane",`, ""), "crate 4v 2t surface_1", ""},
		{square(squareNode, `{"name":"mesh_0","mesh":0,"children":[1]},{"mesh":0}`), one + "; Plane 4v 2t surface_1", ""},
		{square(`"indices":1`, `"mode":0`), "mesh_0 4v 0t", ""},
		{square("mesh_0", `a\u001bb`), "a\uFFFDb 4v 2t surface_1", ""},
		{square(`{"nodes":[0]}`, `{"nodes":[1]},{"nodes":[0]}`, `"scene":0`, `"scene":1`, squareNode, squareNode+`,{"mesh":0}`), one, "2 scenes"},
		{square(squarePrimitive, squarePrimitive+`,{"attributes":{"POSITION":3},"mode":1}`), one, "loose points"},
		{square(`"Plane"`, `"Plane","weights":[0,0.5]`), one, "shape keys"},
		{square(`"Plane"`, `"Plane","weights":[1]`, `"mesh":0`, `"mesh":0,"weights":[0]`), one, ""},
	} {
		m := read(t, c.text, nil)
		got := scenetest.Summary(m)
		if got != c.want || len(m.Warnings) != min(len(c.warning), 1) || !strings.Contains(strings.Join(m.Warnings, ""), c.warning) {
			t.Errorf("got %q and %q, want %q and %q", got, m.Warnings, c.want, c.warning)
		}
	}
}

func chain(length int) string {
	var nodes strings.Builder
	for i := range length {
		fmt.Fprintf(&nodes, `{"children":[%d]},`, i+1)
	}
	return square(squareNode, nodes.String()+squareNode)
}

// multiplied places a mesh of 20,000 triangles 1,001 times.
func multiplied() string {
	roots := "[0"
	for i := range 1000 {
		roots += fmt.Sprint(",", i+1)
	}
	return square("[0]", roots+"]", squareNode, strings.Repeat(squareNode+",", 1000)+squareNode,
		squarePrimitive, strings.Repeat(squarePrimitive+",", 9999)+squarePrimitive)
}

func TestRefusals(t *testing.T) {
	glb := string(written(t, scenetest.Coincident(), false))
	for _, c := range []struct{ text, want string }{
		{withTop(`"extensionsRequired":["KHR_draco_mesh_compression"]`), "Compression turned off"},
		{withTop(`"extensionsRequired":["EXT_meshopt_compression"]`), "Meshopt Compression"},
		{withTop(`"extensionsRequired":["ACME_shapes"]`), `"ACME_shapes"`},
		{withTop(`"scene":1`), "default scene"},
		{square(`"mesh":0`, `"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{}}`), "GPU Instances"},
		{square(`"2.0"`, `"1.0"`), "this is glTF 1.0"},
		{`{"asset":{"version":1},"accessors":{"a":{}}}`, "this is glTF 1.0"},
		{`{"accessors":{"a":{}},"meshes":{"b":{}}}`, "this is glTF 1.0"},
		{square(`"2.0"`, `"3.0"`), `glTF "3.0", not glTF 2.0`},
		{square(`"2.0"`, `"2.1","minVersion":"2.1"`), "needs glTF 2.1"},
		{square(`"2.0"`, `"2.10","minVersion":"2.10"`), "needs glTF 2.10"},
		{square(`"asset"`, `"Asset"`), "not glTF 2.0"},
		{square(`{"nodes":[0]}`, `{},{"nodes":[0]}`), `default scene is empty, and another scene is not: it has "mesh_0"`},
		{square(`{"nodes":[0]}`, `{}`), "its meshes are outside it"},
		{square(`"scene":0`, `"extensionsRequired":["ACME_x"]`, `"surface_1"`, `"a","extensions":{"ACME_x":{}}`,
			`"indices":1`, `"indices":1,"extensions":{"ACME_x":{}}`), `"ACME_x"`},
		{square(`"materials":`, `"materials"`), "line 3: the JSON is broken"},
		{square(`"mesh":0`, `"mesh":-1`), `"nodes.mesh" can't be "-1"`},
		{square(`"mesh":0`, `"mesh":1`), "mesh 1 is missing"},
		{square(`"mesh":0`, `"camera":0`), "no meshes"},
		{square(`"mesh":0`, `"mesh":0,"scale":[1]`), `"nodes.scale" can't be a list of fewer than 3`},
		{square(`"mesh":0`, `"mesh":0,"matrix":[1,0,0,1,0,1,0,0,0,0,1,0,0,0,0,1]`), "transform of node 0"},
		{square(`"mesh":0`, `"mesh":0,"scale":[1e39,1,1]`), "not a usable number"},
		{square(`"POSITION":0`, `"POSITION":8`), `"mesh_0": a position is not a usable number`},
		{square(`"POSITION":0`, `"POSITION":1`), "wrong type"},
		{square(`"indices":1`, `"indices":2`), "can't have 4 corners"},
		{square(`5126,"count":4`, `5126,"count":3`), "uses vertex 3 of 3"},
		{square(`"count":6`, `"count":2000000001`), "don't fit"},
		{square(`"POSITION":0`, `"POSITION":9`, `4,"sparse"`, `2000000000,"sparse"`), "stores 3"},
		{square(`"POSITION":0`, `"POSITION":9`, `"byteOffset":64`, `"byteOffset":61`), "out of order"},
		{square(`0,"byteLength":248`, `0,"byteLength":249`), "its buffer has 248"},
		{square(";base64,", ";base64,?"), "base64"},
		{square(embedded, "gone.bin"), `"gone.bin": file does not exist`},
		{square(embedded, "bin"), "not a file"},
		{square(embedded, "bin/../../car.bin"), "not in the model's folder"},
		{square(embedded, "../car.bin"), "not in the model's folder"},
		{square(embedded, "/car.bin"), "not in the model's folder"},
		{square(embedded, `C:\\car.bin`), "not in the model's folder"},
		{square(embedded, "https://example.invalid/car.bin"), "not in the model's folder"},
		{square(`"mesh":0`, `"mesh":0,"children":[0]`), "its own ancestor"},
		{square(squareNode, `{"children":[1,1]},`+squareNode), "two parents"},
		{square(squareNode, "null"), "null"},
		{chain(limit.Depth + 1), "nested more than"},
		{chain(limit.PlacedShapes / 10), "nested more than"},
		{multiplied(), "more than 20000000 triangles"},
		{square(squareNode, strings.Repeat("{},", limit.PlacedShapes)+"{}"), "more than 200000 objects"},
		{glb[:8], "cut short"},
		{glb[:len(glb)-1], "cut short"},
		{glb[:4] + "\x01" + glb[5:], "version 1"},
		{glb[:15] + "\x7f" + glb[16:], "claims"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := gltf.Read([]byte(c.text), folder)
		runtime.ReadMemStats(&after)
		spent := (after.TotalAlloc - before.TotalAlloc) >> 20
		if err == nil || !strings.Contains(err.Error(), c.want) || spent > 50 {
			t.Errorf("got %v after %d MB, want %q", err, spent, c.want)
		}
	}
	got := read(t, chain(limit.Depth), nil)
	if !reflect.DeepEqual(got.Objects[0].Mesh, read(t, square(), nil).Objects[0].Mesh) {
		t.Errorf("at the deepest nesting, got %s", scenetest.Summary(got))
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range forms() {
		f.Add([]byte(text))
	}
	f.Add(written(f, scenetest.Coincident(), false))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := gltf.Read(data, folder); err == nil {
			scenetest.CheckModel(t, m)
		} else if words.Printable(err.Error()) != err.Error() {
			t.Errorf("%q is not one plain line", err)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, cells := range []int{100, 316} {
		data := written(b, scenetest.Terrain(cells), false)
		b.Run(fmt.Sprint(2*cells*cells, " triangles"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := gltf.Read(data, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
