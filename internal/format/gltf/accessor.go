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
	count         int
	stride        int
	componentType natural
	normalized    bool

	// A sparse accessor lists the elements that it replaces, and their values.
	replaced     *elements
	replacements *elements
}

// use is what an accessor must be for some purpose.
type use struct {
	elementType string
	components  int
	whole       bool // only unsigned integers will do
}

var (
	asIndices  = use{elementType: "SCALAR", components: 1, whole: true}
	asPoints   = use{elementType: "VEC3", components: 3}
	asJoints   = use{elementType: "VEC4", components: 4, whole: true}
	asWeights  = use{elementType: "VEC4", components: 4}
	asMatrices = use{elementType: "MAT4", components: 16}
)

func isUnsigned(componentType natural) bool {
	return componentType == uint8Type || componentType == uint16Type || componentType == uint32Type
}

func (u use) fits(a *accessor) bool {
	if u.whole && !isUnsigned(a.ComponentType) {
		return false
	}
	return a.Type == u.elementType && componentSize(a.ComponentType) > 0
}

// accessor returns an accessor's elements, after checking that they suit their use and that all their bytes exist.
func (s *storage) accessor(i natural, wanted use) (*elements, error) {
	if int(i) >= len(s.doc.Accessors) {
		return nil, damaged("accessor %d is missing", i)
	}
	a := s.doc.Accessors[i]
	if !wanted.fits(a) {
		return nil, damaged("accessor %d has the wrong type for its use, %.20q of %d", i, a.Type, a.ComponentType)
	}
	at := location{BufferView: a.BufferView, ByteOffset: a.ByteOffset, ComponentType: a.ComponentType}
	e, err := s.locate(i, at, a.Count, wanted.components)
	if err != nil {
		return nil, err
	}
	e.normalized = a.Normalized && !wanted.whole
	if a.Sparse != nil {
		if err := s.addSparse(i, e, wanted.components); err != nil {
			return nil, err
		}
	}
	// Nothing in the file backs the count of an accessor that is mostly zeros.
	const mostZeros = 1024
	stored := e.sparseCount()
	if e.data == nil && (stored == 0 || e.count-stored > mostZeros) {
		return nil, damaged("accessor %d claims %d elements, but stores %d", i, e.count, stored)
	}
	return e, nil
}

func (s *storage) addSparse(i natural, e *elements, components int) (err error) {
	part := *s.doc.Accessors[i].Sparse
	if part.Indices.BufferView == nil || part.Values.BufferView == nil || !isUnsigned(part.Indices.ComponentType) {
		return damaged("the sparse part of accessor %d is incomplete", i)
	}
	e.replaced, err = s.locate(i, part.Indices, part.Count, 1)
	if err != nil {
		return err
	}
	part.Values.ComponentType = e.componentType
	e.replacements, err = s.locate(i, part.Values, part.Count, components)
	return err
}

func (s *storage) locate(accessor natural, at location, count natural, components int) (*elements, error) {
	size := components * componentSize(at.ComponentType)
	e := &elements{count: int(count), stride: size, componentType: at.ComponentType}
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
	end := int64(at.ByteOffset)
	if e.count > 0 {
		end += int64(e.count-1)*int64(e.stride) + int64(size)
	}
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

// checkOrder makes sure that the replaced elements rise and exist, which the search in bytes relies on.
func (e *elements) checkOrder() error {
	previous := int64(-1)
	for k := range e.sparseCount() {
		i := int64(e.replaced.index(k))
		if i <= previous || i >= int64(e.count) {
			return damaged("the indices of a sparse accessor are out of order or range")
		}
		previous = i
	}
	return nil
}

// zeros is as long as the largest element, a matrix.
var zeros [64]byte

// bytes returns the data from the start of an element on.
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

func (e *elements) index(i int) uint32 { return uint32(e.component(e.bytes(i), 0)) }

func (e *elements) point(i int) geom.Vec {
	element := e.bytes(i)
	return geom.V(e.component(element, 0), e.component(element, 1), e.component(element, 2))
}

// component returns the number at place k of an element.
func (e *elements) component(element []byte, k int) float64 {
	b := element[k*componentSize(e.componentType):]
	switch e.componentType {
	case int8Type:
		return e.fromInteger(float64(int8(b[0])), math.MaxInt8)
	case uint8Type:
		return e.fromInteger(float64(b[0]), math.MaxUint8)
	case int16Type:
		return e.fromInteger(float64(int16(binary.LittleEndian.Uint16(b))), math.MaxInt16)
	case uint16Type:
		return e.fromInteger(float64(binary.LittleEndian.Uint16(b)), math.MaxUint16)
	case uint32Type:
		return e.fromInteger(float64(binary.LittleEndian.Uint32(b)), math.MaxUint32)
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
}

func (e *elements) fromInteger(x, largest float64) float64 {
	if e.normalized {
		return max(x/largest, -1)
	}
	return x
}
