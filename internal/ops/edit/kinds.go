package edit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// How far a shape may lie from an object, as a part of the object's size, for a word in its name to fit it.
const (
	ownWordFit     = 0.1
	programWordFit = 0.02
)

var (
	letters = regexp.MustCompile(`[A-Za-z]+`)
	// programName matches what 3D programs call an object, or add to its name as that of its mesh: Cylinder.001, Arch_Mesh, Mesh_0.
	programName = regexp.MustCompile(`(?:^|[_ ])(Mesh|Box|Sphere|Capsule|Cylinder)[._\d]*$`)
	// fallbackName is what Blender calls a mesh that came without a name. Only its capital tells it from a shape's.
	fallbackName = regexp.MustCompile(`^Mesh_\d+(?:\.\d+)*$`)
)

// naming is what an object's name says of its kind.
type naming struct {
	kind    scene.Kind // "" when the name chooses none
	remark  string     // why a word in the name was passed over
	warning string
}

// kindByName reads a kind from an object's name. A numbered name such as box_3 always counts, and a mere word where it fits.
func kindByName(o *scene.Object, bodyMoves bool) naming {
	if name, numbered := scene.ParseObjectName(o.Name); numbered && !fallbackName.MatchString(o.Name) {
		return naming{kind: name.Kind}
	}
	kind, byProgram := kindWord(o.Name)
	switch {
	case kind == "" || kind == scene.Hulls:
		return naming{kind: kind}
	case kind == scene.Mesh && byProgram:
		return naming{}
	case kind == scene.Mesh && bodyMoves:
		return naming{remark: "the word mesh in its name doesn't give a moving body one"}
	case kind == scene.Mesh:
		return naming{kind: kind}
	}
	off := distanceFromKind(o.Mesh, kind)
	size := o.Bounds().Diagonal()
	switch {
	case byProgram && off > programWordFit*size:
		return naming{}
	case off <= ownWordFit*size:
		return naming{kind: kind}
	case kind == scene.Hull:
		// Any object can be meant as its hull, and a ship's is not.
		return naming{kind: kind, warning: fmt.Sprintf("%s: its name made it a hull, which lies up to %s off it; rename it if that was not meant", o.Name, words.Length(off))}
	}
	return naming{remark: fmt.Sprintf("a %s would lie %s off it, so that word in its name doesn't count; name it like %s_0 to have one anyway", kind, words.Length(off), kind)}
}

// kindWord returns the first kind that stands as a word in a name, or "", and whether a 3D program put it there.
func kindWord(name string) (kind scene.Kind, byProgram bool) {
	given := programName.FindStringSubmatchIndex(name)
	for _, at := range letters.FindAllStringIndex(name, -1) {
		word := scene.Kind(strings.ToLower(name[at[0]:at[1]]))
		if word == scene.Hulls || slices.Contains(scene.Kinds, word) {
			return word, given != nil && given[2] == at[0]
		}
	}
	return "", false
}

// distanceFromKind returns how far a mesh and the convex shape of some kind around it lie apart.
// It looks from the shape, so that it sees a pipe's open ends, and not what is hidden inside a box.
func distanceFromKind(m geom.Mesh, kind scene.Kind) (farthest float64) {
	if len(m.Triangles) == 0 {
		return 0
	}
	var around geom.Mesh
	switch kind {
	case scene.Box:
		around = primitive.FitBox(m.Vertices).Mesh()
	case scene.Sphere:
		around = primitive.FitSphere(m.Vertices).Mesh()
	case scene.Capsule:
		around = primitive.FitCapsule(m.Vertices).Mesh()
	case scene.Cylinder:
		around = primitive.FitCylinder(m.Vertices).Mesh()
	default:
		h, err := hull.Of(hull.Thicken(m.Vertices, 0))
		if err != nil {
			return 0 // writing the hull says what is wrong
		}
		around = h.Mesh()
	}
	const samples = 500
	search := bvh.NewSurface(m)
	sample(around, samples, func(_ int, p geom.Vec) {
		_, _, distance := search.Nearest(p)
		farthest = max(farthest, distance)
	})
	return farthest
}

const movingMeshWarning = "it is a triangle mesh on a moving body, which is slow and may pass through other meshes; %s"
