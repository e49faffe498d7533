package decompose

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/geom"
)

const (
	// smooth is the cosine of the sharpest fold within one panel of a sheet.
	smooth = 0.996
	// panelsPerHull sets the least area of a panel that starts as a piece of its own.
	panelsPerHull = 16
	// mostFirstPieces is the number of pieces, beyond two for each hull, from which the smallest are lumped together.
	mostFirstPieces = 1500
)

// seed is what a piece is first made of.
type seed struct {
	part    *part
	mesh    geom.Mesh
	bounds  geom.Box
	objects []int
}

// firstPieces returns each solid whole, and each sheet in its panels.
func (m *model) firstPieces(ctx context.Context) []*piece {
	leastPanel := m.mesh.Area() / float64(panelsPerHull*m.MaxHulls)
	var seeds []seed
	for _, p := range m.parts {
		seeds = append(seeds, p.seeds(leastPanel)...)
	}
	seeds = m.withClutterLumped(seeds)
	pieces := make([]*piece, len(seeds))
	parallel.For(len(seeds), func(i int) {
		if ctx.Err() == nil {
			pieces[i] = seeds[i].part.newPiece(seeds[i].mesh, nil, seeds[i].objects)
		}
	})
	return pieces
}

func (p *part) seeds(leastPanel float64) (seeds []seed) {
	mesh := p.skin.mesh
	lists := [][]int32{sequence(len(mesh.Triangles))}
	if p.solid == nil && !isFlat(mesh.Vertices) {
		lists = p.panels(leastPanel)
	}
	for _, faces := range lists {
		s := seed{part: p, mesh: mesh, objects: p.objectsOf(faces)}
		if len(lists) > 1 {
			s.mesh = subset(mesh, faces)
		}
		s.bounds = s.mesh.Bounds()
		seeds = append(seeds, s)
	}
	return seeds
}

// panels returns the faces of each large, smooth stretch of a sheet, and of each connected rest.
// No plane could cut a wall off a room that has no thickness.
func (p *part) panels(leastArea float64) [][]int32 {
	mesh := p.skin.mesh
	links := slices.Concat(p.links, p.cracks)
	panels := newSets(len(mesh.Triangles))
	for _, l := range links {
		if r3.Dot(r3.Unit(mesh.Normal(int(l.a))), r3.Unit(mesh.Normal(int(l.b)))) > smooth {
			panels.join(l.a, l.b)
		}
	}
	areas := make([]float64, len(panels))
	for face := range mesh.Triangles {
		areas[panels.find(int32(face))] += length(mesh.Normal(face)) / 2
	}
	isLarge := func(face int32) bool { return areas[panels.find(face)] > leastArea }
	rests := newSets(len(mesh.Vertices))
	for face, t := range mesh.Triangles {
		if !isLarge(int32(face)) {
			rests.join(int32(t[0]), int32(t[1]))
			rests.join(int32(t[0]), int32(t[2]))
		}
	}
	type key struct {
		large  bool
		number int32
	}
	return gather(len(mesh.Triangles), func(face int32) key {
		if isLarge(face) {
			return key{large: true, number: panels.find(face)}
		}
		return key{number: rests.find(int32(mesh.Triangles[face][0]))}
	})
}

// objectsOf returns the objects of some faces, those with the most area first.
func (p *part) objectsOf(faces []int32) []int {
	areas := map[int]float64{}
	for _, face := range faces {
		areas[p.skin.objectOf[face]] += length(p.skin.mesh.Normal(int(face)))
	}
	return slices.SortedFunc(maps.Keys(areas), func(a, b int) int { return cmp.Or(cmp.Compare(areas[b], areas[a]), a-b) })
}

// withClutterLumped joins the seeds that fit into the same cell of a grid, with the finest grid that leaves few enough.
func (m *model) withClutterLumped(seeds []seed) []seed {
	const finest, coarser = 1.0 / 1024, 1.3
	most := mostFirstPieces + 2*m.MaxHulls
	if len(seeds) <= most {
		return seeds
	}
	var lumps [][]int32
	for share := finest; share < coarser && (lumps == nil || len(lumps) > most); share *= coarser {
		lumps = m.lumps(seeds, share*m.size)
	}
	lumped := make([]seed, len(lumps))
	for i, numbers := range lumps {
		lumped[i] = seeds[numbers[0]]
		if len(numbers) == 1 {
			continue
		}
		var mesh geom.Mesh
		var objects []int
		for _, number := range numbers {
			mesh.Append(seeds[number].mesh)
			objects = append(objects, seeds[number].objects...)
		}
		lumped[i].mesh = mesh
		lumped[i].objects = slices.Compact(objects)
		lumped[i].part = m.newSheet(mesh)
	}
	return lumped
}

func (m *model) lumps(seeds []seed, cellSize float64) [][]int32 {
	type key struct {
		cell          [3]float64
		object, alone int
	}
	return gather(len(seeds), func(i int32) key {
		s := seeds[i]
		if s.bounds.Diagonal() > cellSize {
			return key{alone: 1 + int(i)}
		}
		k := key{cell: cellOf(s.bounds.Center(), cellSize)}
		if m.Apart {
			k.object = s.objects[0]
		}
		return k
	})
}

func cellOf(p geom.Vec, cellSize float64) [3]float64 {
	return [3]float64{math.Floor(p.X / cellSize), math.Floor(p.Y / cellSize), math.Floor(p.Z / cellSize)}
}
