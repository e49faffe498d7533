package decompose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/primitive"
)

func planeThrough(point, normal geom.Vec) geom.Plane {
	normal = r3.Unit(normal)
	return geom.Plane{Normal: normal, Offset: -r3.Dot(normal, point)}
}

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
	return max(-low, high) <= part*p.shell.Bounds().Diagonal()
}

// facePlanes returns the planes of up to count faces that lie in a hollow, among some drawn by area.
// They part furniture and buildings exactly at their joints.
func (p *piece) facePlanes(count, draws int) []geom.Plane {
	running, total := make([]float64, len(p.mesh.Triangles)), 0.0
	for i := range running {
		total += length(p.mesh.Normal(i))
		running[i] = total
	}
	var planes []geom.Plane
	margin := 4 * roughness * p.shell.Bounds().Diagonal()
	for draw := 1; draw <= draws && len(planes) < count && total > 0; draw++ {
		i, _ := slices.BinarySearch(running, total*math.Mod(float64(draw)*math.Phi, 1))
		plane := planeThrough(p.mesh.Vertices[p.mesh.Triangles[i][0]], p.mesh.Normal(i))
		if low, high := p.extent(plane); min(-low, high) > margin &&
			!slices.ContainsFunc(planes, func(other geom.Plane) bool { return p.alike(plane, other, roughness) }) {
			planes = append(planes, plane)
		}
	}
	return planes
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

// shellPlanes leaves out slivers, whose normals could point anywhere.
func (p *piece) shellPlanes() []geom.Plane {
	var faces []geom.Plane
	for i, t := range p.shell.Triangles {
		if normal := p.shell.Normal(i); length(normal) > p.tolerance*geom.BoxOf(p.shell.Corners(i)).Diagonal() {
			faces = append(faces, planeThrough(p.shell.Vertices[t[0]], normal))
		}
	}
	return faces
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
