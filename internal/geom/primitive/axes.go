package primitive

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// arithmeticSlack is the share by which two results of float64 arithmetic may differ and count as equal.
const arithmeticSlack = 1e-12

// Eigen returns the eigenvalues of a symmetric matrix, and their vectors as the rotation nearest to the identity.
// A matrix that is not finite gets its diagonal and the identity.
func Eigen(m [3][3]float64) (values geom.Vec, frame geom.Affine) {
	rows := geom.Affine{X: geom.V(m[0][0], m[0][1], m[0][2]), Y: geom.V(m[1][0], m[1][1], m[1][2]), Z: geom.V(m[2][0], m[2][1], m[2][2])}
	size := max(geom.Largest(rows.X), geom.Largest(rows.Y), geom.Largest(rows.Z))
	var solver mat.EigenSym
	solved := size <= math.MaxFloat64 && solver.Factorize(mat.NewSymDense(3, slices.Concat(m[0][:], m[1][:], m[2][:])), true)
	if !solved {
		return geom.V(m[0][0], m[1][1], m[2][2]), geom.Identity()
	}
	frame = eigenFrame(&solver, arithmeticSlack*size)
	along := func(axis geom.Vec) float64 { return r3.Dot(axis, rows.Direction(axis)) }
	return geom.V(along(frame.X), along(frame.Y), along(frame.Z)), frame
}

// eigenFrame takes values that differ by no more than slack for equal, which leaves their vectors free to turn.
func eigenFrame(solver *mat.EigenSym, slack float64) geom.Affine {
	var vectors mat.Dense
	solver.VectorsTo(&vectors)
	column := func(j int) geom.Vec { return geom.V(vectors.At(0, j), vectors.At(1, j), vectors.At(2, j)) }
	ascending := solver.Values(nil)
	switch {
	case ascending[2]-ascending[0] <= slack:
		return geom.Identity()
	case ascending[1]-ascending[0] <= slack:
		return frameAround(column(2))
	case ascending[2]-ascending[1] <= slack:
		return frameAround(column(0))
	}
	return upright(column(0), column(1), column(2))
}

// PrincipalAxes returns the frame at the mean of the points, along whose axes they spread most and least.
func PrincipalAxes(points []geom.Vec) geom.Affine {
	center := mean(points)
	var scatter [3][3]float64
	for _, p := range points {
		d := geom.Array(r3.Sub(p, center))
		for i := range d {
			for j := range d {
				scatter[i][j] += d[i] * d[j]
			}
		}
	}
	_, frame := Eigen(scatter)
	frame.T = center
	return frame
}

func mean(points []geom.Vec) (center geom.Vec) {
	for i, p := range points {
		center = geom.Lerp(center, p, 1/float64(i+1))
	}
	return center
}

// upright orders and flips three perpendicular unit vectors into the smallest rotation.
func upright(a, b, c geom.Vec) geom.Affine {
	directions := [6]geom.Vec{a, b, c, r3.Scale(-1, a), r3.Scale(-1, b), r3.Scale(-1, c)}
	best := geom.Identity()
	bestTrace := math.Inf(-1)
	for i, x := range directions {
		for j, y := range directions {
			z := r3.Cross(x, y)
			trace := x.X + y.Y + z.Z
			perpendicular := i%3 != j%3
			if perpendicular && trace > bestTrace {
				best = geom.Affine{X: x, Y: y, Z: z}
				bestTrace = trace
			}
		}
	}
	return best
}

// frameAround returns the smallest rotation that lays one of X, Y and Z along a unit axis.
func frameAround(axis geom.Vec) geom.Affine {
	axis, from := forward(axis)
	normal := r3.Cross(from, axis)
	return geom.Compose(geom.Vec{}, geom.Quat{normal.X, normal.Y, normal.Z, 1 + r3.Dot(from, axis)}, geom.Splat(1))
}

// forward flips an axis so that its largest coordinate is positive, and also returns that coordinate's own axis.
func forward(axis geom.Vec) (flipped, nearest geom.Vec) {
	for _, unit := range [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		if math.Abs(r3.Dot(axis, unit)) > math.Abs(r3.Dot(axis, nearest)) {
			nearest = unit
		}
	}
	return r3.Scale(math.Copysign(1, r3.Dot(axis, nearest)), axis), nearest
}

// local returns the coordinates of p in a rigid frame.
func local(frame geom.Affine, p geom.Vec) geom.Vec {
	d := r3.Sub(p, frame.T)
	return geom.V(r3.Dot(d, frame.X), r3.Dot(d, frame.Y), r3.Dot(d, frame.Z))
}
