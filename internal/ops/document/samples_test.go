package document_test

import (
	"math"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/report"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/containertest"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
)

func TestSamplesHoldWhatAnIndependentReaderFound(t *testing.T) {
	for _, want := range documenttest.Collisions(t) {
		t.Run(want["file"], func(t *testing.T) {
			d := documenttest.Sample(t, want["file"])
			if used := d.Types.Source == document.CompendiumTypes; used != (want["compendium"] != "") {
				t.Errorf("its classes are %s", d.Types.Source)
			}
			leaveOutStorageMeshes(d.Scene)
			info := report.Describe(d)
			c := info.Counts
			for column, got := range map[string]int{"bodies": c.Bodies, "mesh": c.Mesh, "hull": c.Hull, "box": c.Box, "sphere": c.Sphere,
				"capsule": c.Capsule, "cylinder": c.Cylinder, "unsupported": c.Unsupported, "triangles": c.Triangles} {
				if float64(got) != want.Number(column) {
					t.Errorf("%s: got %d, want %s", column, got, want[column])
				}
			}
			if area := want.Number("area"); math.Abs(info.MeshArea-area) > area/1000 {
				t.Errorf("area: got %g, want %g", info.MeshArea, area)
			}
			checkBounds(t, d.Scene, want)
		})
	}
}

// leaveOutStorageMeshes makes them unsupported, as they are for the independent reader.
func leaveOutStorageMeshes(s *scene.Scene) {
	for _, shape := range s.Shapes {
		if strings.HasSuffix(shape.Class, "StorageExtendedMeshShape") {
			shape.Geometry = nil
		}
	}
}

func checkBounds(t *testing.T, s *scene.Scene, want documenttest.Expected) {
	box := geom.EmptyBox()
	for _, shape := range s.Decoded() {
		if kind := shape.Geometry.Kind; kind == scene.Mesh || kind == scene.Hull || kind == scene.Box {
			box = box.Union(shape.Bounds())
		}
	}
	if box.Empty() != (want["min_x"] == "") {
		t.Fatalf("bounds: got %v", box)
	}
	for end, corner := range map[string]geom.Vec{"min_": box.Min, "max_": box.Max} {
		for k, got := range geom.Array(corner) {
			if column := end + "xyz"[k:k+1]; !box.Empty() && math.Abs(got-want.Number(column)) > 0.001+box.Reach()/(1<<23) {
				t.Errorf("%s: got %g, want %s", column, got, want[column])
			}
		}
	}
}

func TestSamplesConvexShapesAreClosedAndFaceOutward(t *testing.T) {
	for _, row := range documenttest.Collisions(t) {
		for _, s := range documenttest.Sample(t, row["file"]).Scene.Decoded() {
			if m := s.WorldMesh().Welded(); s.Geometry.Kind != scene.Mesh && (!m.Closed() || m.Volume() <= 0) {
				t.Errorf("%s: %s: closed is %v, and the volume %g", row["file"], s.Name, m.Closed(), m.Volume())
			}
		}
	}
}

func TestOnlyTheSampleWithoutATreeFailsVerify(t *testing.T) {
	for _, name := range containertest.Names(t) {
		findings, _ := documenttest.Sample(t, name).Verify()
		if broken := strings.HasSuffix(name, "eldenring/test.hkx"); broken != (len(findings) > 0) {
			t.Errorf("%s: %v", name, findings)
		}
	}
}
