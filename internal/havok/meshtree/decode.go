package meshtree

import (
	"fmt"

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
	triangles, corners := 0, 0
	for i := range t.Sections {
		s := &t.Sections[i]
		for p := range s.NumPrimitive {
			triangles += t.primitive(s, p).triangles()
		}
		corners += 4 * s.NumPrimitive
	}
	d := decoder{
		vertexReader: t.vertexReader(),
		sharedAs:     make([]uint32, len(t.SharedVertices)),
		out: &Decoded{
			Mesh: geom.Mesh{
				Vertices:  make([]geom.Vec, 0, min(corners, len(t.PackedVertices)+len(t.SharedVertices))),
				Triangles: make([][3]uint32, triangles),
			},
			Values:    make([]uint32, triangles),
			Keys:      make([]uint32, triangles),
			SectionOf: make([]uint16, triangles),
		},
	}
	for i := range t.Sections {
		if err := d.section(i); err != nil {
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
	stored, claimed := len(t.Primitives)/4, 0
	for i := range t.Sections {
		s := &t.Sections[i]
		if s.NumPrimitive > 0xFF || !within(s.FirstPrimitive, s.NumPrimitive, stored) {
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

type decoder struct {
	vertexReader
	out      *Decoded
	next     int      // the next triangle
	sharedAs []uint32 // per shared vertex, its index in the output plus one
}

func (d *decoder) section(number int) error {
	s, out := &d.tree.Sections[number], d.out
	if s.NumPrimitive == 0 {
		return nil
	}
	var values [256]uint32
	if err := d.tree.spreadRuns(s, values[:s.NumPrimitive]); err != nil {
		return err
	}
	var localAs [256]uint32 // per vertex of the section, its index in the output plus one
	next := d.next
	for i := range s.NumPrimitive {
		p := d.tree.primitive(s, i)
		count := p.triangles()
		if count == 0 {
			out.countSkipped(p)
			continue
		}
		for _, v := range p {
			if localAs[v] == 0 {
				var err error
				if localAs[v], err = d.add(s, v); err != nil {
					return err
				}
			}
		}
		for half := range count {
			out.Triangles[next] = [3]uint32{localAs[p[0]] - 1, localAs[p[1+half]] - 1, localAs[p[2+half]] - 1}
			out.Values[next], out.Keys[next], out.SectionOf[next] = values[i], key(number, i)+uint32(half), uint16(number)
			next++
		}
	}
	d.next = next
	return nil
}

func (d *Decoded) countSkipped(p primitive) {
	if p.dead() {
		d.Dead++
	} else {
		d.ConvexPieces++
	}
}

// add returns the index, plus one, that a section's vertex has in the output.
func (d *decoder) add(s *Section, v uint8) (uint32, error) {
	position, shared, err := d.vertex(s, v)
	if err != nil {
		return 0, err
	}
	if shared >= 0 && d.sharedAs[shared] != 0 {
		return d.sharedAs[shared], nil
	}
	d.out.Vertices = append(d.out.Vertices, geom.Widen(position))
	index, step := uint32(len(d.out.Vertices)), &s.Step
	if shared >= 0 {
		d.sharedAs[shared], step = index, &d.sharedGrid.step
	}
	for _, along := range step {
		if float64(along) > d.out.Step {
			d.out.Step = float64(along)
		}
	}
	return index, nil
}

// spreadRuns gives each of a section's primitives the value of the first run that covers it.
func (t *Tree) spreadRuns(s *Section, values []uint32) error {
	runs, err := t.runsOf(s)
	for i := len(runs) - 1; i >= 0; i-- {
		run := runs[i]
		for p := int(run.Index); p < min(int(run.Index)+int(run.Count), len(values)); p++ {
			values[p] = run.Value
		}
	}
	return err
}

func (t *Tree) runsOf(s *Section) ([]Run, error) {
	if s.NumRun == 0 {
		return nil, nil
	}
	if s.NumRun > 0xFF || !within(s.FirstRun, s.NumRun, len(t.Runs)) {
		return nil, fmt.Errorf("it claims %d surface runs from number %d, of %d in all", s.NumRun, s.FirstRun, len(t.Runs))
	}
	return t.Runs[s.FirstRun:][:s.NumRun], nil
}

type vertexReader struct {
	tree       *Tree
	sharedGrid grid
}

func (t *Tree) vertexReader() vertexReader { return vertexReader{t, gridOver(t.Domain, sharedRange)} }

// vertex returns the position of a section's vertex, and its index among the shared vertices, or -1 when it is packed.
func (r *vertexReader) vertex(s *Section, v uint8) (position [3]float32, shared int, err error) {
	t := r.tree
	if int(v) < s.NumPacked {
		at := s.FirstPacked + int(v)
		if at < 0 || at >= len(t.PackedVertices) {
			return position, 0, fmt.Errorf("it uses packed vertex %d, of %d in all", at, len(t.PackedVertices))
		}
		g := s.grid()
		position, shared = g.packed(t.PackedVertices[at]), -1
	} else {
		at := s.FirstShared + int(v) - s.NumPacked
		if at < 0 || at >= len(t.SharedIndices) {
			return position, 0, fmt.Errorf("it uses shared index %d, of %d in all", at, len(t.SharedIndices))
		}
		shared = s.Page*pageSize + int(t.SharedIndices[at])
		if shared < 0 || shared >= len(t.SharedVertices) {
			return position, 0, fmt.Errorf("it uses shared vertex %d, of %d in all", shared, len(t.SharedVertices))
		}
		position = r.sharedGrid.shared(t.SharedVertices[shared])
	}
	if !finite(position) {
		return position, 0, fmt.Errorf("its vertex %d is not a finite number", v)
	}
	return position, shared, nil
}
