package meshtree

import "fmt"

// notShared stands for the shared index of a packed vertex.
const notShared = -1

// vertexReader decodes the vertices of a tree that may be damaged.
type vertexReader struct {
	tree       *Tree
	sharedGrid grid
}

func (t *Tree) vertexReader() vertexReader {
	return vertexReader{tree: t, sharedGrid: gridOver(t.Domain, sharedRange)}
}

// read returns the position of a section's vertex, and its index among the shared vertices.
func (r *vertexReader) read(s *Section, v uint8) (position [3]float32, shared int, err error) {
	if int(v) < s.NumPacked {
		shared = notShared
		position, err = r.readPacked(s, int(v))
	} else {
		position, shared, err = r.readShared(s, int(v)-s.NumPacked)
	}
	if err == nil && !finite(position) {
		err = fmt.Errorf("its vertex %d is not a finite number", v)
	}
	return position, shared, err
}

func (r *vertexReader) readPacked(s *Section, number int) (position [3]float32, err error) {
	packed := r.tree.PackedVertices
	at := s.FirstPacked + number
	if at < 0 || at >= len(packed) {
		return position, fmt.Errorf("it uses packed vertex %d, of %d in all", at, len(packed))
	}
	g := s.grid()
	return g.decodePacked(packed[at]), nil
}

func (r *vertexReader) readShared(s *Section, number int) (position [3]float32, shared int, err error) {
	t := r.tree
	at := s.FirstShared + number
	if at < 0 || at >= len(t.SharedIndices) {
		return position, 0, fmt.Errorf("it uses shared index %d, of %d in all", at, len(t.SharedIndices))
	}
	shared = s.Page*PageSize + int(t.SharedIndices[at])
	if shared < 0 || shared >= len(t.SharedVertices) {
		return position, 0, fmt.Errorf("it uses shared vertex %d, of %d in all", shared, len(t.SharedVertices))
	}
	return r.sharedGrid.decodeShared(t.SharedVertices[shared]), shared, nil
}
