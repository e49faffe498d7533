// Package find tests files against conditions such as mass>100.
package find

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Facts is what conditions can ask of a file, other than its name.
type Facts struct {
	Archive   string   `json:"archive,omitempty"` // the .fat that it came from
	Game      string   `json:"game,omitempty"`
	Kind      string   `json:"kind,omitempty"` // as the game's header says: vehicle, static...
	Motions   []string `json:"motions"`        // of its bodies; a file without bodies is static
	Bodies    int      `json:"bodies"`
	Joints    int      `json:"joints"`
	Shapes    int      `json:"shapes"`
	Mass      float64  `json:"mass"`      // of all its dynamic bodies, in kilograms
	Triangles int      `json:"triangles"` // of its meshes
	Size      float64  `json:"size"`      // the longest side of its bounds, in metres
	Surfaces  []uint64 `json:"surfaces"`
	Classes   []string `json:"classes"`
	Faults    int      `json:"faults"` // what verify finds
}

// FactsOf returns a file's facts.
func FactsOf(d *document.Document) Facts {
	facts := unverifiedFacts(d)
	findings, _ := d.Verify()
	facts.Faults = len(findings)
	return facts
}

// unverifiedFacts leaves out the faults, which cost more than all else.
func unverifiedFacts(d *document.Document) Facts {
	facts := Facts{
		Archive: d.Archive(),
		Game:    d.Game(),
		Kind:    d.File.Wrapper.Kind(),
		Bodies:  len(d.Scene.Bodies),
		Joints:  len(d.Scene.Joints),
		Shapes:  len(d.Scene.Shapes),
	}
	motions := map[string]bool{}
	for _, body := range d.Scene.Bodies {
		motions[string(body.Motion)] = true
		if body.Motion == scene.Dynamic && body.Mass != nil {
			facts.Mass += *body.Mass
		}
	}
	if len(d.Scene.Bodies) == 0 && len(d.Scene.Shapes) > 0 {
		motions[string(scene.Static)] = true
	}
	surfaces := map[uint64]bool{}
	for _, shape := range d.Scene.Decoded() {
		for _, surface := range surfacesInUse(shape) {
			surfaces[surface.Value] = true
		}
		if shape.Geometry.Kind == scene.Mesh {
			facts.Triangles += len(shape.Geometry.Triangles)
		}
	}
	classes := map[string]bool{}
	for _, object := range d.File.Graph.Objects() {
		classes[object.Type.Name] = true
	}
	facts.Mass = tidy(facts.Mass)
	facts.Size = tidy(geom.Largest(d.Scene.Bounds().Size()))
	facts.Motions = sortedKeys(motions)
	facts.Surfaces = sortedKeys(surfaces)
	facts.Classes = sortedKeys(classes)
	return facts
}

func surfacesInUse(shape *scene.Shape) []scene.Surface {
	used := make([]bool, len(shape.Surfaces))
	for triangle := range shape.Geometry.Triangles {
		used[shape.Geometry.SurfaceIndex(triangle)] = true
	}
	var surfaces []scene.Surface
	for i, surface := range shape.Surfaces {
		if used[i] {
			surfaces = append(surfaces, surface)
		}
	}
	return surfaces
}

// tidy drops the noise of a file's single precision, so that mass=25 holds, and makes what is no number 0.
func tidy(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return words.Rounded(x, 6)
}

// sortedKeys never returns nil, since these lists are never null in JSON.
func sortedKeys[K cmp.Ordered](set map[K]bool) []K {
	return append([]K{}, slices.Sorted(maps.Keys(set))...)
}
