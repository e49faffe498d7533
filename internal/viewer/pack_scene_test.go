package viewer

import (
	"math"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit"
)

func TestAShapeThatLiesNowhereIsReportedAndNotDrawn(t *testing.T) {
	triangle := hkxkit.Geometry{Vertices: [][3]float64{{0, 0, 0}, {1, 0, 0}, {0, math.NaN(), 0}}, Triangles: [][3]uint32{{0, 1, 2}}}
	packer := &scenePacker{geometries: []hkxkit.Geometry{triangle}}
	info := packer.describeShape(hkxkit.Shape{Name: "mesh_0", World: hkxkit.Frame{X: [3]float64{1}, Y: [3]float64{1: 1}, Z: [3]float64{2: 1}}})
	if info.Placement != nil || !strings.Contains(strings.Join(packer.header.Warnings, ""), "mesh_0 is not drawn") {
		t.Errorf("got %+v, with the warnings %q", info, packer.header.Warnings)
	}
}
