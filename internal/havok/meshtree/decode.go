package meshtree

import (
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// Decoded is the geometry of a tree, with its triangles in the order of their keys.
type Decoded struct {
	geom.Mesh
	Values    []uint32 // per triangle, its run's value, or 0 without a run
	Keys      []uint32 // per triangle
	SectionOf []uint16 // per triangle

	Dead, ConvexPieces int     // primitives that hold no triangle
	Step               float64 // the coarsest quantisation step in use
}

// Decode returns the triangles, and only the vertices that they use. A shared vertex appears once.
// It reads no node, leaf index or key count, so it works where those are broken.
func (t *Tree) Decode() (*Decoded, error) {
	if err := t.checkPrimitiveRanges(); err != nil {
		return nil, err
	}
	d := decoder{
		tree:     t,
		vertices: t.vertexReader(),
		sharedAs: make([]uint32, len(t.SharedVertices)),
		out:      t.reserveDecoded(),
	}
	for i := range t.Sections {
		if err := d.addSection(i); err != nil {
			return nil, fmt.Errorf("section %d of the mesh is damaged: %w", i, err)
		}
	}
	return d.out, nil
}

// checkPrimitiveRanges makes sure that reading every section's primitives is safe, and takes time in proportion to the array.
func (t *Tree) checkPrimitiveRanges() error {
	if len(t.Sections) > maxSections {
		return fmt.Errorf("the mesh is damaged: it has %d sections, and the format allows %d", len(t.Sections), maxSections)
	}
	stored := t.primitiveCount()
	claimed := 0
	for i := range t.Sections {
		s := &t.Sections[i]
		if s.NumPrimitive >= byteValues || !within(s.FirstPrimitive, s.NumPrimitive, stored) {
			return fmt.Errorf("section %d of the mesh is damaged: it claims %d primitives from number %d, of %d in all",
				i, s.NumPrimitive, s.FirstPrimitive, stored)
		}
		claimed += s.NumPrimitive
	}
	if claimed > stored {
		return fmt.Errorf("the mesh is damaged: its sections overlap, claiming %d primitives of %d in all", claimed, stored)
	}
	return nil
}

// reserveDecoded returns empty geometry with room for the tree's.
func (t *Tree) reserveDecoded() *Decoded {
	var triangles, corners int
	for i := range t.Sections {
		s := &t.Sections[i]
		for p := range s.NumPrimitive {
			triangles += t.primitive(s, p).triangles()
		}
		corners += len(primitive{}) * s.NumPrimitive
	}
	return &Decoded{
		Mesh: geom.Mesh{
			Vertices:  make([]geom.Vec, 0, min(corners, len(t.PackedVertices)+len(t.SharedVertices))),
			Triangles: make([][3]uint32, 0, triangles),
		},
		Values:    make([]uint32, 0, triangles),
		Keys:      make([]uint32, 0, triangles),
		SectionOf: make([]uint16, 0, triangles),
	}
}

type decoder struct {
	tree     *Tree
	vertices vertexReader
	out      *Decoded
	sharedAs []uint32 // per shared vertex, its index in the output plus one
}

func (d *decoder) addSection(number int) error {
	s := &d.tree.Sections[number]
	if s.NumPrimitive == 0 {
		return nil
	}
	var values [byteValues]uint32
	if err := d.tree.spreadRuns(s, values[:s.NumPrimitive]); err != nil {
		return err
	}
	out := d.out
	var localAs [byteValues]uint32 // per vertex of the section, its index in the output plus one
	for i := range s.NumPrimitive {
		p := d.tree.primitive(s, i)
		if p.triangles() == 0 {
			out.countSkipped(p)
			continue
		}
		for _, v := range p {
			if localAs[v] != 0 {
				continue
			}
			index, err := d.addVertex(s, v)
			if err != nil {
				return err
			}
			localAs[v] = index + 1
		}
		for half := range p.triangles() {
			out.Triangles = append(out.Triangles, [3]uint32{localAs[p[0]] - 1, localAs[p[1+half]] - 1, localAs[p[2+half]] - 1})
			out.Values = append(out.Values, values[i])
			out.Keys = append(out.Keys, key(number, i)+uint32(half))
			out.SectionOf = append(out.SectionOf, uint16(number))
		}
	}
	return nil
}

func (d *Decoded) countSkipped(p primitive) {
	if p == deadPrimitive {
		d.Dead++
	} else {
		d.ConvexPieces++
	}
}

// addVertex returns the index that a section's vertex has in the output.
func (d *decoder) addVertex(s *Section, v uint8) (uint32, error) {
	position, shared, err := d.vertices.read(s, v)
	if err != nil {
		return 0, err
	}
	if shared != notShared && d.sharedAs[shared] != 0 {
		return d.sharedAs[shared] - 1, nil
	}
	index := uint32(len(d.out.Vertices))
	d.out.Vertices = append(d.out.Vertices, geom.Widen(position))
	used := s.grid()
	if shared != notShared {
		d.sharedAs[shared] = index + 1
		used = d.vertices.sharedGrid
	}
	d.out.Step = max(d.out.Step, used.coarsestStep())
	return index, nil
}

// spreadRuns gives each of a section's primitives the value of the first run that covers it.
func (t *Tree) spreadRuns(s *Section, values []uint32) error {
	runs, err := t.runsOf(s)
	for _, run := range slices.Backward(runs) {
		end := min(int(run.Index)+int(run.Count), len(values))
		for p := int(run.Index); p < end; p++ {
			values[p] = run.Value
		}
	}
	return err
}

func (t *Tree) runsOf(s *Section) ([]Run, error) {
	if s.NumRun == 0 {
		return nil, nil
	}
	if s.NumRun >= byteValues || !within(s.FirstRun, s.NumRun, len(t.Runs)) {
		return nil, fmt.Errorf("it claims %d surface runs from number %d, of %d in all", s.NumRun, s.FirstRun, len(t.Runs))
	}
	return t.Runs[s.FirstRun:][:s.NumRun], nil
}

// boxOf returns the box around a triangle.
func (d *Decoded) boxOf(triangle int) Domain { return DomainOf(geom.BoxOf(d.Corners(triangle))) }
