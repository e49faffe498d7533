package gltf

import (
	"encoding/binary"
	"math"
	"sort"

	"github.com/hkxkit/hkxkit/internal/geom"
)

// elements reads an accessor in place, so that a large one costs nothing for a primitive that uses little of it.
type elements struct {
	data          []byte // nil means zeros
	count, stride int
	kind          natural
	normalized    bool

	replaced, replacements *elements // of a sparse accessor
}

func componentSize(kind natural) int {
	switch kind {
	case int8Type, uint8Type:
		return 1
	case int16Type, uint16Type:
		return 2
	case uint32Type, float32Type:
		return 4
	}
	return 0
}

func isIndexType(kind natural) bool {
	return kind == uint8Type || kind == uint16Type || kind == uint32Type
}

// accessor returns positions, of three components, or indices, of one, after checking that all their bytes exist.
func (s *storage) accessor(i natural, components int) (*elements, error) {
	if int(i) >= len(s.doc.Accessors) {
		return nil, damaged("accessor %d is missing", i)
	}
	a := s.doc.Accessors[i]
	fits := a.Type == "VEC3" && componentSize(a.ComponentType) > 0
	if components == 1 {
		fits = a.Type == "SCALAR" && isIndexType(a.ComponentType)
	}
	if !fits {
		return nil, damaged("accessor %d has the wrong type for its use, %.20q of %d", i, a.Type, a.ComponentType)
	}
	e, err := s.locate(i, a.location, a.Count, components)
	if err != nil {
		return nil, err
	}
	e.normalized = a.Normalized
	stored := 0
	if a.Sparse != nil {
		if err := s.addSparse(i, e, components); err != nil {
			return nil, err
		}
		stored = e.replaced.count
	}
	// Nothing in the file backs the count of an accessor that is mostly zeros.
	const mostZeros = 1024
	if e.data == nil && (stored == 0 || e.count-stored > mostZeros) {
		return nil, damaged("accessor %d claims %d elements, but stores %d", i, e.count, stored)
	}
	return e, nil
}

func (s *storage) addSparse(i natural, e *elements, components int) (err error) {
	sparse := *s.doc.Accessors[i].Sparse
	if sparse.Indices.BufferView == nil || sparse.Values.BufferView == nil || !isIndexType(sparse.Indices.ComponentType) {
		return damaged("the sparse part of accessor %d is incomplete", i)
	}
	sparse.Values.ComponentType = e.kind
	if e.replaced, err = s.locate(i, sparse.Indices, sparse.Count, 1); err != nil {
		return err
	}
	e.replacements, err = s.locate(i, sparse.Values, sparse.Count, components)
	return err
}

func (s *storage) locate(accessor natural, at location, count natural, components int) (*elements, error) {
	size := components * componentSize(at.ComponentType)
	e := &elements{count: int(count), stride: size, kind: at.ComponentType}
	if at.BufferView == nil {
		return e, nil
	}
	data, stride, err := s.view(*at.BufferView)
	if err != nil {
		return nil, err
	}
	if stride != 0 {
		e.stride = stride
	}
	end := int64(at.ByteOffset) + int64(max(e.count-1, 0))*int64(e.stride) + int64(min(e.count, 1)*size)
	if e.stride < size || end > int64(len(data)) {
		return nil, damaged("the %d elements of accessor %d don't fit their buffer view of %d bytes", count, accessor, len(data))
	}
	e.data = data[at.ByteOffset:]
	return e, nil
}

// sparseCount returns how many elements are replaced.
func (e *elements) sparseCount() int {
	if e == nil || e.replaced == nil {
		return 0
	}
	return e.replaced.count
}

// ordered reports whether the replaced elements rise and exist, which the search in bytes relies on.
func (e *elements) ordered() bool {
	previous := int64(-1)
	for k := range e.sparseCount() {
		i := int64(e.replaced.index(k))
		if i <= previous || i >= int64(e.count) {
			return false
		}
		previous = i
	}
	return true
}

var zeros [12]byte

func (e *elements) bytes(i int) []byte {
	if e.replaced != nil {
		k := sort.Search(e.replaced.count, func(k int) bool { return e.replaced.index(k) >= uint32(i) })
		if k < e.replaced.count && e.replaced.index(k) == uint32(i) {
			return e.replacements.bytes(k)
		}
	}
	if e.data == nil {
		return zeros[:]
	}
	return e.data[i*e.stride:]
}

func (e *elements) index(i int) uint32 {
	switch b := e.bytes(i); e.kind {
	case uint8Type:
		return uint32(b[0])
	case uint16Type:
		return uint32(binary.LittleEndian.Uint16(b))
	default:
		return binary.LittleEndian.Uint32(b)
	}
}

func (e *elements) point(i int) geom.Vec {
	b, size := e.bytes(i), componentSize(e.kind)
	return geom.V(e.component(b), e.component(b[size:]), e.component(b[2*size:]))
}

func (e *elements) component(b []byte) float64 {
	var x, full float64
	switch e.kind {
	case float32Type:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	case int8Type:
		x, full = float64(int8(b[0])), math.MaxInt8
	case uint8Type:
		x, full = float64(b[0]), math.MaxUint8
	case int16Type:
		x, full = float64(int16(binary.LittleEndian.Uint16(b))), math.MaxInt16
	case uint16Type:
		x, full = float64(binary.LittleEndian.Uint16(b)), math.MaxUint16
	default:
		x, full = float64(binary.LittleEndian.Uint32(b)), math.MaxUint32
	}
	if e.normalized {
		return max(x/full, -1)
	}
	return x
}
