package decompose

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/hull"
)

// struts returns the stretches where the solid fills the nook between a new wall and an older one.
// Each ends at vertices of the section, which are those on the new wall, or leaves through a hole and ends at the hull.
func (p *piece) struts(section []geom.Vec, newWall, wall geom.Plane) geom.Mesh {
	if p.solid == nil {
		return geom.Mesh{}
	}
	marks := slices.DeleteFunc(slices.Clone(section), func(v geom.Vec) bool { return !p.touches(wall, v) })
	line := r3.Cross(newWall.Normal, wall.Normal)
	if len(p.rim) > 0 {
		marks = append(marks, p.exits(newWall, wall)...)
	}
	slices.SortFunc(marks, func(a, b geom.Vec) int { return cmp.Compare(r3.Dot(a, line), r3.Dot(b, line)) })
	// The line itself often runs along the surface, where inside and outside can't be told apart.
	intoNook := r3.Scale(-4*p.tolerance, r3.Unit(r3.Add(newWall.Normal, wall.Normal)))
	var struts geom.Mesh
	for i := 1; i < len(marks); i++ {
		if a, b := marks[i-1], marks[i]; geom.Distance(a, b) > p.tolerance && p.solid.holds(r3.Add(geom.Lerp(a, b, 0.5), intoNook)) {
			struts.Append(geom.Mesh{Vertices: []geom.Vec{a, b}, Triangles: [][3]uint32{{0, 1, 1}}})
		}
	}
	return struts
}

// exits returns where the line shared by two walls enters and leaves the piece's hull, if it meets it.
func (p *piece) exits(a, b geom.Plane) []geom.Vec {
	const grazing = 0.01
	line := r3.Cross(a.Normal, b.Normal)
	if length(line) < grazing {
		return nil
	}
	direction := r3.Unit(line)
	point := r3.Scale(1/r3.Norm2(line), r3.Cross(r3.Sub(r3.Scale(b.Offset, a.Normal), r3.Scale(a.Offset, b.Normal)), line))
	from, to := math.Inf(-1), math.Inf(1)
	for _, face := range p.limits {
		if slope := r3.Dot(face.Normal, direction); slope > grazing {
			to = min(to, -face.Distance(point)/slope)
		} else if slope < -grazing {
			from = max(from, -face.Distance(point)/slope)
		}
	}
	if from >= to || math.IsInf(to-from, 0) {
		return nil
	}
	ends := []geom.Vec{r3.Add(point, r3.Scale(from, direction)), r3.Add(point, r3.Scale(to, direction))}
	// The line may pass outside a face that it runs along.
	return slices.DeleteFunc(ends, func(end geom.Vec) bool {
		return hull.Distance(end, p.shell.Vertices) > p.tolerance+roughness*p.shell.bounds.Diagonal()
	})
}

// cornersInHoles returns the corners that a cut would make where the solid has no surface to mark them.
func (p *piece) cornersInHoles(cut geom.Plane) []geom.Vec {
	if p.solid == nil || len(p.rim) == 0 {
		return nil
	}
	var corners []geom.Vec
	for _, wall := range p.walls {
		for _, end := range p.exits(cut, wall) {
			if p.solid.holds(geom.Lerp(end, p.center, 0.005)) {
				corners = append(corners, end)
			}
		}
	}
	return corners
}
