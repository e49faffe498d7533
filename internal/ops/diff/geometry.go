package diff

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// rounding is how far float32 arithmetic can move a point that is some way from the origin.
func rounding(reach float64) float64 { return 2e-6 + 5e-7*reach }

func hashOf(g *scene.Geometry) uint64 {
	const prime = 0x100000001B3 // of FNV-1a
	hash := uint64(slices.Index(scene.Kinds, g.Kind)+1)<<32 + uint64(len(g.Triangles))
	for _, v := range g.Vertices {
		for _, x := range geom.Narrow(v) {
			hash = (hash ^ uint64(math.Float32bits(x))) * prime
		}
	}
	return hash
}

// movement describes the way from one placement to another, as a point of the thing sees it.
func movement(a, b geom.Affine, point geom.Vec) (change Change, moved bool) {
	const (
		leastDegrees = 0.001
		leastScaling = 1e-5
	)
	var parts []string
	from := a.Point(point)
	distance := geom.Distance(from, b.Point(point))
	if distance > rounding(geom.Largest(from)) && distance <= math.MaxFloat32 {
		parts = append(parts, "moved by "+words.Length(distance))
		change.Distance = words.Rounded(distance, 6)
	}
	_, turnA, scaleA := a.Decompose()
	_, turnB, scaleB := b.Decompose()
	cosine := math.Abs(turnA[0]*turnB[0] + turnA[1]*turnB[1] + turnA[2]*turnB[2] + turnA[3]*turnB[3])
	degrees := inDegrees(2 * math.Acos(min(cosine, 1)))
	if degrees > leastDegrees {
		parts = append(parts, fmt.Sprintf("turned by %g degrees", degrees))
	}
	if geom.Distance(scaleA, scaleB) > leastScaling {
		parts = append(parts, fmt.Sprintf("scaled by %.4g, %.4g, %.4g", scaleB.X/scaleA.X, scaleB.Y/scaleA.Y, scaleB.Z/scaleA.Z))
	}
	change.Kind = Moved
	change.Message = strings.Join(parts, " and ")
	return change, parts != nil
}

// compareGeometry returns how a shape changed. InPlace is set when only the parents above it did.
func compareGeometry(a, b *leaf) (changes []Change, inPlace bool) {
	switch {
	case a.kind() != b.kind():
		change := valued(OtherKind, "changed kind", a.kind(), b.kind())
		change.Message = fmt.Sprintf("changed kind (%s -> %s):", a.counts(), b.counts())
		return []Change{change}, false
	case a.Geometry == nil:
		if move, moved := movement(a.local, b.local, geom.Vec{}); moved {
			changes = append(changes, move)
		}
		return changes, true
	}
	partners, move, inPlace := congruence(a, b)
	otherRadius := math.Abs(a.Geometry.Radius-b.Geometry.Radius) > 1e-7
	if otherRadius {
		changes = append(changes, valued(Radius, "radius", words.Shortest(a.Geometry.Radius), words.Shortest(b.Geometry.Radius)))
	}
	switch {
	case move != nil:
		changes = append(changes, *move)
	case partners == nil && (!otherRadius || !onlySwollen(a, b)):
		changes = append(changes, reshaping(a, b))
	}
	if a.Geometry.Kind == scene.Mesh {
		if change, changed := compareSurfaces(a, b, partners); changed {
			return append(changes, change), false
		}
	}
	return changes, inPlace && !otherRadius
}

func reshaping(a, b *leaf) Change {
	if a.counts() == b.counts() {
		before := a.Geometry.Transformed(a.local)
		after := b.Geometry.Transformed(b.local)
		return described(Reshaped, "reshaped by up to %s (still %s)", words.Length(max(farthest(before, after), farthest(after, before))), b.counts())
	}
	return described(Reshaped, "reshaped (%s -> %s)", a.counts(), b.counts())
}

// farthest returns how far the vertices of one mesh lie, at most, from the surface of another.
func farthest(from, to geom.Mesh) (most float64) {
	if len(to.Triangles) == 0 {
		return 0
	}
	surface := bvh.NewSurface(to)
	for _, p := range from.Vertices {
		_, _, distance := surface.Nearest(p)
		most = max(most, distance)
	}
	return most
}

// onlySwollen reports whether a round shape's box changed just as its radius explains.
func onlySwollen(a, b *leaf) bool {
	growth := (b.Geometry.Radius - a.Geometry.Radius) * a.local.Stretch()
	slack := 0.05*math.Abs(growth) + rounding(a.box.Reach())
	if a.Geometry.Kind == scene.Cylinder {
		slack += math.Abs(growth) / 2 // its rim is no sphere's
	}
	grown := a.box.Grow(growth)
	isRound := slices.Contains([]scene.Kind{scene.Sphere, scene.Capsule, scene.Cylinder}, a.Geometry.Kind)
	return isRound && max(grown.Overhang(b.box), b.box.Overhang(grown)) <= slack
}

// congruence finds the partner of each of b's triangles or vertices when the shape was at most moved, and that move if any.
func congruence(a, b *leaf) (partners []int, move *Change, inPlace bool) {
	// Rebuilding a mesh rounds its vertices anew.
	step := a.Geometry.Step + b.Geometry.Step
	partners = partnersOf(pieces(a.Geometry, geom.Identity()), pieces(b.Geometry, geom.Identity()), step+rounding(a.Geometry.Bounds().Reach()))
	if partners == nil && sameHull(a.Geometry, b.Geometry) {
		partners = []int{}
	}
	if partners != nil {
		if change, moved := movement(a.local, b.local, a.Geometry.Bounds().Center()); moved {
			move = &change
		}
		return partners, move, true
	}
	// A move that no parent could hold is in the vertices themselves.
	tolerance := step*a.local.Stretch() + 4*rounding(max(a.box.Reach(), b.box.Reach()))
	shift := geom.Translation(r3.Sub(b.box.Center(), a.box.Center()))
	change, _ := movement(geom.Identity(), shift, geom.Vec{})
	partners = partnersOf(pieces(a.Geometry, shift.Mul(a.local)), pieces(b.Geometry, b.local), tolerance)
	if partners != nil {
		if change.Distance <= tolerance {
			change = described(Regrouped, "the same shape in the same place, but its placement is stored in another way")
		}
		return partners, &change, false
	}
	if from, to, same := sameButTurned(a, b, tolerance); same {
		change, _ = movement(geom.Translation(from), geom.Translation(to), geom.Vec{})
		change.Message = strings.TrimPrefix(change.Message+" and turned", " and ")
		return nil, &change, false
	}
	return nil, nil, false
}

// sameHull reports whether two hulls differ only by vertices that lie on a face or an edge, which rebuilding drops.
func sameHull(a, b *scene.Geometry) bool {
	tolerance := 2 * rounding(a.Bounds().Reach())
	return a.Kind == scene.Hull && max(a.Bounds().Overhang(b.Bounds()), b.Bounds().Overhang(a.Bounds())) <= tolerance &&
		max(farthest(a.Mesh, b.Mesh), farthest(b.Mesh, a.Mesh)) <= tolerance
}

// sameButTurned compares the distances of convex shapes' vertices from their middle, which no turn changes.
func sameButTurned(a, b *leaf, tolerance float64) (from, to geom.Vec, same bool) {
	if a.Geometry.Kind == scene.Mesh {
		return from, to, false
	}
	spread := func(l *leaf) (middle geom.Vec, distances []float64) {
		points := l.local.Points(l.Geometry.Vertices)
		for _, p := range points {
			middle = r3.Add(middle, r3.Scale(1/float64(len(points)), p))
		}
		for _, p := range points {
			distances = append(distances, geom.Distance(p, middle))
		}
		slices.Sort(distances)
		// All corners of a box are equally far out, so its area must tell its proportions.
		return middle, append(distances, math.Sqrt(l.Geometry.Transformed(l.local).Area())/4)
	}
	from, before := spread(a)
	to, after := spread(b)
	return from, to, slices.EqualFunc(before, after, func(x, y float64) bool { return math.Abs(x-y) <= tolerance })
}

// compareSurfaces compares triangles with their partners, or else only which surfaces are used.
func compareSurfaces(a, b *leaf, partners []int) (Change, bool) {
	surface := func(l *leaf, triangle int) scene.Surface { return l.Surfaces[l.Geometry.SurfaceIndex(triangle)] }
	before := map[scene.Surface]bool{}
	after := map[scene.Surface]bool{}
	count := 0
	for j, i := range partners {
		if surface(a, i) != surface(b, j) {
			before[surface(a, i)] = true
			after[surface(b, j)] = true
			count++
		}
	}
	if partners != nil {
		return described(Surfaces, "the surface of %s changed: %s -> %s", words.Count(count, "triangle"), names(before), names(after)), count > 0
	}
	for _, s := range a.Surfaces {
		before[s] = true
	}
	for _, s := range b.Surfaces {
		after[s] = true
	}
	return described(Surfaces, "surfaces %s -> %s", names(before), names(after)), !maps.Equal(before, after)
}

func names(surfaces map[scene.Surface]bool) string {
	var list []string
	for _, s := range slices.SortedFunc(maps.Keys(surfaces), scene.Surface.Compare) {
		list = append(list, s.Name())
	}
	return words.List(list)
}
