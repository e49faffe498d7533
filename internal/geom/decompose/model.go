package decompose

import (
	"context"
	"slices"
	"sync"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
)

const (
	// A hull costs as if it were at least this share of the model's diagonal thick, up to a limit in metres.
	// So flat hulls count by their area.
	thinnestShare = 2e-3
	thinnestLimit = 0.05
	// noiseShare is the share of a hull's cost that measuring it roughly can change.
	noiseShare = 1e-3
	// leastGain is the share of an average hull's cost that one more hull must save.
	leastGain = 2e-3
)

// model is what all pieces share.
type model struct {
	Options
	mesh     geom.Mesh // of all objects, welded
	objectOf []int     // per triangle
	size     float64
	thinnest float64
	surface  func() *bvh.Surface
	outline  func() *outline // once the solids are found

	parts     []*part
	solids    []*part
	solidTree []bvh.Node
	passages  passages
}

func newModel(objects []geom.Mesh, o Options) *model {
	m := &model{Options: o}
	// A file may split one solid into an object for each material, so open objects are welded to each other.
	var open geom.Mesh
	var objectOfOpen []int
	for number, object := range objects {
		object = welded(object)
		numbers := make([]int, len(object.Triangles))
		for i := range numbers {
			numbers[i] = number
		}
		if o.Apart || len(objects) == 1 || object.Closed() {
			m.mesh.Append(object)
			m.objectOf = append(m.objectOf, numbers...)
		} else {
			open.Append(object)
			objectOfOpen = append(objectOfOpen, numbers...)
		}
	}
	m.mesh.Append(welded(open))
	m.objectOf = append(m.objectOf, objectOfOpen...)
	m.size = m.mesh.Bounds().Diagonal()
	m.thinnest = min(thinnestShare*m.size, thinnestLimit)
	m.surface = sync.OnceValue(func() *bvh.Surface { return bvh.NewSurface(m.mesh) })
	m.outline = sync.OnceValue(m.newOutline)
	return m
}

// findSolids takes the model apart, and decides which of the parts have an inside.
func (m *model) findSolids(ctx context.Context) {
	facesOf := looseParts(m.mesh)
	m.parts = make([]*part, len(facesOf))
	parallel.For(len(facesOf), func(i int) {
		if ctx.Err() == nil {
			m.parts[i] = m.newPart(facesOf[i])
		}
	})
	if ctx.Err() != nil {
		m.parts = nil
		return
	}
	m.openRooms()
	var boxes []geom.Box
	for _, p := range m.parts {
		if p.solid != nil {
			m.solids = append(m.solids, p)
			boxes = append(boxes, p.bounds)
		}
	}
	m.solidTree = bvh.Build(boxes)
}

// isSolidAt reports whether a point is inside any part.
func (m *model) isSolidAt(point geom.Vec) bool {
	return bvh.AnyLeaf(m.solidTree, geom.BoxOf(point), 0, func(i int) bool { return m.solids[i].solid.holds(point) })
}

// buries reports whether a point has solid all around it, and so is on no face that can be touched.
func (m *model) buries(point geom.Vec) bool {
	isFree := func(corner geom.Vec) bool { return !m.isSolidAt(corner) }
	return !slices.ContainsFunc(geom.BoxOf(point).Grow(4*cutWithin*m.size).Corners(), isFree)
}

// isWorthAHull reports whether saving so much of one hull's cost, of a total for all hulls, justifies one more.
func (m *model) isWorthAHull(saved, cost, total float64) bool {
	return saved > noiseShare*cost+leastGain*total/float64(m.MaxHulls)
}
