package decompose

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

// afar is the distance, in its own radii, from which a cluster of faces looks like one face.
const afar = 2.5

// solid tells the inside of an outward mesh by how much of the view its triangles fill, which holes and overlaps hardly change.
type solid struct {
	mesh     geom.Mesh
	clusters func() []cluster // a tree in pre-order
}

// cluster is some faces near each other.
type cluster struct {
	bvh.Link
	normal, center geom.Vec // the summed normal, and the middle by area
	area, radius   float64
}

func newSolid(m geom.Mesh) *solid {
	return &solid{mesh: m, clusters: sync.OnceValue(func() []cluster { return clustersOf(m) })}
}

func clustersOf(m geom.Mesh) []cluster {
	boxes := make([]geom.Box, len(m.Triangles))
	for i := range boxes {
		boxes[i] = geom.BoxOf(m.Corners(i))
	}
	nodes := bvh.Build(boxes)
	clusters := make([]cluster, len(nodes))
	for i, node := range slices.Backward(nodes) {
		c := &clusters[i]
		c.Link = bvh.Link{Second: node.Second, Item: node.Item}
		if node.Second == 0 {
			c.normal = m.Normal(int(node.Item))
			c.area = length(c.normal)
			c.center = centroid(m, int(node.Item))
		} else {
			first := &clusters[i+1]
			second := &clusters[node.Second]
			c.normal = r3.Add(first.normal, second.normal)
			c.area = first.area + second.area
			c.center = geom.Lerp(first.center, second.center, second.area/max(c.area, math.SmallestNonzeroFloat64))
		}
		c.radius = length(geom.Max(r3.Sub(node.Box.Max, c.center), r3.Sub(c.center, node.Box.Min)))
	}
	return clusters
}

// holds reports whether the point is inside. On the surface, it may say either.
// In the mouth of a hole the winding is a half or a little less, and that counts as inside.
func (s *solid) holds(point geom.Vec) bool { return s.winding(point) > 0.4 }

// winding returns the share of the view from a point that the backs of triangles fill, less their fronts.
func (s *solid) winding(point geom.Vec) float64 {
	return s.angleOf(s.clusters(), 0, point) / (4 * math.Pi)
}

func (s *solid) angleOf(clusters []cluster, number int32, point geom.Vec) float64 {
	c := &clusters[number]
	if c.Second == 0 {
		first, second, third := s.mesh.Corners(int(c.Item))
		return solidAngle(r3.Sub(first, point), r3.Sub(second, point), r3.Sub(third, point))
	}
	to := r3.Sub(c.center, point)
	if d := length(to); d > afar*c.radius {
		return r3.Dot(to, c.normal) / (2 * d * d * d)
	}
	return s.angleOf(clusters, number+1, point) + s.angleOf(clusters, c.Second, point)
}

func solidAngle(a, b, c geom.Vec) float64 {
	la, lb, lc := length(a), length(b), length(c)
	return 2 * math.Atan2(r3.Dot(a, r3.Cross(b, c)), la*lb*lc+r3.Dot(a, b)*lc+r3.Dot(b, c)*la+r3.Dot(c, a)*lb)
}

func length(v geom.Vec) float64 { return math.Sqrt(r3.Norm2(v)) }
