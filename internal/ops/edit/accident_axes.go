package edit

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// axisSlip is a turn that a wrong choice of axes in an importer or an exporter gives a whole model.
type axisSlip struct {
	turn   geom.Affine
	effect string // on the shapes
}

// axisSlips returns the six quarter turns, the eight turns that two of them make about different axes, and the three swaps
// of two axes, which programs with left-handed axes make.
func axisSlips() (slips []axisSlip) {
	axes := []geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}
	signs := []float64{1, -1}
	for i, axis := range axes {
		for _, sign := range signs {
			turn := geom.Compose(geom.Vec{}, geom.Quat{axis.X, axis.Y, axis.Z, sign}, geom.Splat(1))
			slips = append(slips, axisSlip{turn: turn, effect: fmt.Sprintf("turned by %g degrees about %c", 90*sign, "XYZ"[i])})
		}
	}
	for _, corner := range geom.BoxOf(geom.Splat(-1), geom.Splat(1)).Corners() {
		turn := geom.Compose(geom.Vec{}, geom.Quat{corner.X, corner.Y, corner.Z, 1}, geom.Splat(1))
		slips = append(slips, axisSlip{turn: turn, effect: "turned by 90 degrees about each of two axes"})
	}
	x := axes[0]
	y := axes[1]
	z := axes[2]
	return append(slips,
		axisSlip{turn: geom.Affine{X: x, Y: z, Z: y}, effect: "mirrored so that Y and Z are swapped"},
		axisSlip{turn: geom.Affine{X: z, Y: y, Z: x}, effect: "mirrored so that X and Z are swapped"},
		axisSlip{turn: geom.Affine{X: y, Y: x, Z: z}, effect: "mirrored so that X and Y are swapped"},
	)
}

// wrongAxes notices a model that is the file's own, with every shape turned alike.
func (r review) wrongAxes() string {
	// Some shapes may have been edited as well.
	const mostOfIt = 0.5
	inPlace := 0.0
	for _, each := range r.replacements {
		inPlace += each.shared / float64(len(r.replacements))
	}
	if len(r.replacements) == 0 || inPlace > 0.9 {
		return ""
	}
	search := r.newTurnSearch()
	best := search.fit(geom.Identity())
	var found *axisSlip
	// A symmetrical model fits several turns, and the exporter's own is then the likeliest.
	for _, slip := range r.likeliestFirst(axisSlips()) {
		fit := search.fit(slip.turn)
		if fit >= mostOfIt && fit > best {
			best = fit
			found = &slip
		}
	}
	if found == nil {
		return ""
	}
	return fmt.Sprintf("the model is the file's own, but all of its shapes are %s; %s", found.effect, r.remedyForTurn(found.turn))
}

// otherAxes returns the turn that a model gets when the option RawAxes is the wrong way round.
func (r review) otherAxes() geom.Affine {
	return scene.ModelAxes(r.options.RawAxes).Inverse().Mul(scene.ModelAxes(!r.options.RawAxes))
}

func (r review) likeliestFirst(slips []axisSlip) []axisSlip {
	for i, slip := range slips {
		if sameAxes(slip.turn, r.otherAxes()) {
			slips[0], slips[i] = slips[i], slips[0]
		}
	}
	return slips
}

func (r review) remedyForTurn(turn geom.Affine) string {
	switch {
	case !sameAxes(turn, r.otherAxes()):
		return "if that was not meant, import and export it with the same axes (Blender's defaults are Y up and -Z forward), and give the option RawAxes to both export and inject or to neither"
	case r.options.RawAxes:
		return "it is Y-up, so leave out the option RawAxes"
	}
	return "it is Z-up, and the option RawAxes undoes that"
}

// turnSearch tries turns on a few vertices of each old shape, and looks for them in the objects.
type turnSearch struct {
	samples [][]geom.Vec
	objects []*reference

	was, is   geom.Box
	wholeFile bool
}

func (r review) newTurnSearch() turnSearch {
	const samplesEach = 32
	s := turnSearch{wholeFile: len(r.replacements) == len(r.file.Decoded())}
	s.was, s.is = r.bounds()
	precision := 4 * max(r.precision, precisionAt(s.is.Reach()))
	for _, each := range r.replacements {
		vertices := each.old.Geometry.Vertices
		var samples []geom.Vec
		for i := 0; i < len(vertices); i += 1 + len(vertices)/samplesEach {
			samples = append(samples, each.old.World.Point(vertices[i]))
		}
		s.samples = append(s.samples, samples)
		s.objects = append(s.objects, newReference(each.object.Mesh, precision))
	}
	return s
}

// fit returns the part of the old vertices that a turn puts on new ones. One door can be turned about its hinge on purpose,
// so only a whole file may also have been moved or scaled.
func (s turnSearch) fit(turn geom.Affine) float64 {
	aboutOrigin := s.share(turn)
	if !s.wholeFile || s.was.Diagonal() == 0 {
		return aboutOrigin
	}
	fromCentre := geom.Translation(r3.Scale(-1, s.was.Center()))
	scale := geom.Scaling(geom.Splat(s.is.Diagonal() / s.was.Diagonal()))
	return max(aboutOrigin, s.share(geom.Translation(s.is.Center()).Mul(scale).Mul(turn).Mul(fromCentre)))
}

// share counts each shape alike, however many vertices it has.
func (s turnSearch) share(t geom.Affine) (share float64) {
	for i, samples := range s.samples {
		found := 0
		for _, v := range s.objects[i].match(t.Points(samples)) {
			if v != noVertex {
				found++
			}
		}
		share += float64(found) / float64(max(len(samples), 1))
	}
	return share / float64(len(s.samples))
}
