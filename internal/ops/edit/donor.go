package edit

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// donor is the file that gives a build everything but its geometry.
type donor struct {
	document *document.Document
	meshes   []*scene.Shape
	convex   []*scene.Shape
}

func newDonor(d *document.Document) (donor, error) {
	const useInject = "that is a job for inject: export it, edit the parts in Blender, and put them back with hkx inject"
	switch {
	case len(d.Scene.Bodies) > 1:
		return donor{}, refuse("a donor must have one body, and this has %d; %s", len(d.Scene.Bodies), useInject)
	case len(d.World.Shapes.Roots) > 1:
		return donor{}, refuse("a donor must have one shape or compound, and this holds %d apart; %s", len(d.World.Shapes.Roots), useInject)
	case len(d.Scene.Decoded()) == 0:
		return donor{}, refuse("it has no shape that hkxkit can replace; choose a static prop from the target game as the donor")
	}
	found := donor{document: d}
	for _, s := range d.Scene.Decoded() {
		if s.Geometry.Kind == scene.Mesh {
			found.meshes = append(found.meshes, s)
		} else {
			found.convex = append(found.convex, s)
		}
	}
	return found, nil
}

// movingKinds are the kinds of resource, as a wrapper names them, that move.
var movingKinds = []string{"vehicle", "rigid", "breakable", "ragdoll", "kinematic"}

// moves reports whether the donor's body, or failing that its wrapper, says that it moves.
func (d donor) moves() bool {
	if bodies := d.document.Scene.Bodies; len(bodies) > 0 {
		return bodies[0].Motion != scene.Static
	}
	return slices.Contains(movingKinds, d.document.File.Wrapper.Kind())
}

// hasMass reports whether the donor has a body that forces act on.
func (d donor) hasMass() bool {
	bodies := d.document.Scene.Bodies
	return len(bodies) > 0 && bodies[0].Motion == scene.Dynamic
}

// movesFreely is moves without what only an animation moves, such as a lift.
func (d donor) movesFreely() bool {
	if len(d.document.Scene.Bodies) > 0 {
		return d.hasMass()
	}
	return d.moves() && d.document.File.Wrapper.Kind() != "kinematic"
}

// usualKind returns what an object becomes when nothing else says.
func (d donor) usualKind() scene.Kind {
	switch {
	case len(d.meshes) > 0 && !d.moves():
		return scene.Mesh
	case len(d.convex) == 1 && len(d.meshes) == 0:
		return scene.Hull
	}
	return scene.Hulls
}

// meshSurface returns the donor's main surface, from its meshes if it has any.
func (d donor) meshSurface() scene.Surface {
	if len(d.meshes) > 0 {
		return mainSurface(d.meshes...)
	}
	return mainSurface(d.convex...)
}

// convexSurface returns the donor's main surface, from its convex shapes if it has any.
func (d donor) convexSurface() scene.Surface {
	if len(d.convex) > 0 {
		return mainSurface(d.convex...)
	}
	return withoutFilter(mainSurface(d.meshes...))
}

func (d donor) meshRadius() float64 {
	if len(d.meshes) > 0 {
		return d.meshes[0].Geometry.Radius
	}
	return 0
}

// convexRadius returns the donor's, but no more than suits a model of some size, since the radius lies outside the model.
func (d donor) convexRadius(size float64) float64 {
	const usualRadius, radiiAcross = 0.01, 300
	radius := usualRadius
	withMargin := slices.IndexFunc(d.convex, func(s *scene.Shape) bool { return s.Geometry.Kind.HasMargin() })
	if withMargin >= 0 {
		radius = d.convex[withMargin].Geometry.Radius
	}
	return words.Rounded(min(radius, size/radiiAcross), 3)
}
