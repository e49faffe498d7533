package decompose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
)

// extent returns the least and greatest distance of the piece from a plane.
func (p *piece) extent(plane geom.Plane) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range p.shell.Vertices {
		low, high = min(low, plane.Distance(v)), max(high, plane.Distance(v))
	}
	return low, high
}

// alike reports whether two planes stay within a part of the piece's size of each other.
func (p *piece) alike(a, b geom.Plane, part float64) bool {
	sign := math.Copysign(1, r3.Dot(a.Normal, b.Normal))
	low, high := p.extent(geom.Plane{Normal: r3.Sub(a.Normal, r3.Scale(sign, b.Normal)), Offset: a.Offset - sign*b.Offset})
	return max(-low, high) <= part*p.shell.bounds.Diagonal()
}

// facePlanes returns the planes of up to count faces that lie in a hollow, among some that are drawn.
// They part furniture and buildings exactly at their joints.
func (p *piece) facePlanes(count, draws int) []geom.Plane {
	// The root gives a chance to small faces, such as the jambs of a door in a thin wall.
	weight := func(i int) float64 { return math.Sqrt(length(p.mesh.Normal(i))) }
	return p.drawPlanes(count, draws, len(p.mesh.Triangles), weight, func(i int) geom.Plane {
		return planeThrough(p.mesh.Vertices[p.mesh.Triangles[i][0]], p.mesh.Normal(i))
	})
}

// rimPlanes returns up to count planes that stand on the edges of a sheet, as the jambs would if it had a thickness.
func (p *piece) rimPlanes(count, draws int) []geom.Plane {
	if p.solid != nil {
		return nil
	}
	_, rim := bundleEdges(p.mesh)
	normal := func(i int) geom.Vec {
		return r3.Cross(r3.Sub(p.mesh.Vertices[rim[i].to], p.mesh.Vertices[rim[i].from]), r3.Unit(p.mesh.Normal(int(rim[i].face))))
	}
	weight := func(i int) float64 {
		if !geom.Finite(normal(i)) {
			return 0
		}
		return length(normal(i))
	}
	return p.drawPlanes(count, draws, len(rim), weight, func(i int) geom.Plane {
		return planeThrough(p.mesh.Vertices[rim[i].from], normal(i))
	})
}

// drawPlanes draws among some items by their weights, and returns up to count different planes that cut the piece.
func (p *piece) drawPlanes(count, draws, items int, weight func(int) float64, planeOf func(int) geom.Plane) []geom.Plane {
	running := make([]float64, items)
	total := 0.0
	for i := range running {
		total += weight(i)
		running[i] = total
	}
	var planes []geom.Plane
	margin := 4 * roughness * p.shell.bounds.Diagonal()
	for draw := 1; draw <= draws && len(planes) < count && total > 0; draw++ {
		i, _ := slices.BinarySearch(running, total*math.Mod(float64(draw)*math.Phi, 1))
		plane := planeOf(i)
		low, high := p.extent(plane)
		repeats := func(other geom.Plane) bool { return p.alike(plane, other, roughness) }
		if min(-low, high) > margin && !slices.ContainsFunc(planes, repeats) {
			planes = append(planes, plane)
		}
	}
	return planes
}

// isBoxy reports whether nearly all faces are at right angles or parallel to each other, as in buildings and much furniture.
func (p *piece) isBoxy() bool {
	const askew, mostAskew = 1e-3, 0.02
	var axes []geom.Vec
	total := 0.0
	other := 0.0
	for i := range p.mesh.Triangles {
		normal := p.mesh.Normal(i)
		area := length(normal)
		// The normal of a sliver means nothing.
		if area <= p.tolerance*p.shell.bounds.Diagonal() {
			continue
		}
		total += area
		along := 0.0
		for _, axis := range axes {
			along = max(along, math.Abs(r3.Dot(axis, normal))/area)
		}
		switch {
		case along < askew:
			axes = append(axes, r3.Unit(normal))
		case along < 1-askew:
			other += area
		}
	}
	return other <= mostAskew*total
}

func (p *piece) axes() [3]geom.Vec {
	frame := primitive.PrincipalAxes(p.shell.Vertices)
	return [3]geom.Vec{frame.X, frame.Y, frame.Z}
}

// planeAcross returns the plane that is a part of the way through the piece.
func (p *piece) planeAcross(normal geom.Vec, part float64) geom.Plane {
	normal = r3.Unit(normal)
	low, high := p.extent(geom.Plane{Normal: normal})
	return geom.Plane{Normal: normal, Offset: -(low + part*(high-low))}
}

func (p *piece) halvingPlanes() []geom.Plane {
	var planes []geom.Plane
	for _, axis := range p.axes() {
		planes = append(planes, p.planeAcross(axis, 0.5))
	}
	return planes
}

// sweepPlanes returns planes off the middle of the principal axes, and planes between those axes.
func (p *piece) sweepPlanes() []geom.Plane {
	var planes []geom.Plane
	axes := p.axes()
	for i, axis := range axes {
		next := axes[(i+1)%3]
		planes = append(planes, p.planeAcross(axis, 0.25), p.planeAcross(axis, 0.75),
			p.planeAcross(r3.Add(axis, next), 0.5), p.planeAcross(r3.Sub(axis, next), 0.5))
	}
	return planes
}

// dentPlanes returns planes through the vertex that lies deepest in the hull.
func (p *piece) dentPlanes() []geom.Plane {
	var planes []geom.Plane
	if dent, way, ok := p.deepest(); ok {
		u, v := geom.Perpendiculars(way)
		for _, normal := range []geom.Vec{u, v, r3.Add(u, v), r3.Sub(u, v)} {
			planes = append(planes, planeThrough(dent, normal))
		}
		for _, axis := range p.axes() {
			planes = append(planes, planeThrough(dent, axis))
		}
	}
	return planes
}

// deepest returns the landmark that is farthest from the hull's surface, and its shortest way out.
func (p *piece) deepest() (dent, way geom.Vec, ok bool) {
	greatest := 0.0
	for v, point := range p.mesh.Vertices {
		if !p.landmark[v] {
			continue
		}
		depth, out := math.Inf(1), geom.Vec{}
		for _, face := range p.limits {
			if d := -face.Distance(point); d < depth {
				depth, out = d, face.Normal
			}
		}
		if depth > greatest && out != (geom.Vec{}) {
			greatest, dent, way = depth, point, out
		}
	}
	return dent, way, greatest > 0
}
