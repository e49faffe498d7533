package bridge

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/hkxkit/hkxkit"
)

// wireModel is a model whose arrays are blobs of little-endian float64 and uint32.
type wireModel struct {
	Name     string
	RawAxes  bool
	Objects  []wireObject
	Warnings []string
}

type wireObject struct {
	Name                            string
	Materials                       []string
	Vertices, Triangles, MaterialOf int // the numbers of blobs
}

const (
	float64Size = 8
	uint32Size  = 4
)

func (c *call) sendModel(model *hkxkit.Model) wireModel {
	sent := wireModel{Name: model.Name, RawAxes: model.RawAxes, Warnings: model.Warnings()}
	for _, object := range model.Objects {
		materialOf := object.MaterialOf
		if materialOf == nil {
			materialOf = make([]uint32, len(object.Triangles))
		}
		sent.Objects = append(sent.Objects, wireObject{
			Name:       object.Name,
			Materials:  object.Materials,
			Vertices:   c.attach(pointBytes(object.Vertices)),
			Triangles:  c.attach(triangleBytes(object.Triangles)),
			MaterialOf: c.attach(appendIndices(nil, materialOf)),
		})
	}
	return sent
}

func pointBytes(points [][3]float64) []byte {
	data := make([]byte, 0, len(points)*3*float64Size)
	for _, point := range points {
		for _, x := range point {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
		}
	}
	return data
}

func triangleBytes(triangles [][3]uint32) []byte {
	data := make([]byte, 0, len(triangles)*3*uint32Size)
	for _, corners := range triangles {
		data = appendIndices(data, corners[:])
	}
	return data
}

func appendIndices(data []byte, indices []uint32) []byte {
	for _, index := range indices {
		data = binary.LittleEndian.AppendUint32(data, index)
	}
	return data
}

func (c *call) receiveModel(sent wireModel) (*hkxkit.Model, error) {
	model := &hkxkit.Model{Name: sent.Name, RawAxes: sent.RawAxes}
	for _, object := range sent.Objects {
		vertices, verticesErr := elementsOf[[3]float64](c.received[object.Vertices])
		triangles, trianglesErr := elementsOf[[3]uint32](c.received[object.Triangles])
		materialOf, materialsErr := elementsOf[uint32](c.received[object.MaterialOf])
		if err := errors.Join(verticesErr, trianglesErr, materialsErr); err != nil {
			return nil, err
		}
		model.Objects = append(model.Objects, hkxkit.Object{
			Name:       object.Name,
			Vertices:   vertices,
			Triangles:  triangles,
			Materials:  object.Materials,
			MaterialOf: materialOf,
		})
	}
	return model, nil
}

func elementsOf[T any](blob []byte) ([]T, error) {
	var one T
	elements := make([]T, len(blob)/binary.Size(one))
	_, err := binary.Decode(blob, binary.LittleEndian, elements)
	return elements, err
}

// wireSource is one of: a path, an open file, a model, or the number of a blob that holds a model's file.
type wireSource struct {
	Path  string
	File  int
	Model *wireModel
	Blob  *int
}

// modelOf is receiveSource where only a model will do.
func (c *call) modelOf(sent wireSource, opener *hkxkit.Opener) (*hkxkit.Model, error) {
	switch {
	case sent.Model != nil:
		return c.receiveModel(*sent.Model)
	case sent.Blob != nil:
		return hkxkit.ParseModel("the model", c.received[*sent.Blob])
	}
	return opener.OpenModel(sent.Path)
}

func (c *call) receiveSource(sent wireSource, opener *hkxkit.Opener) (hkxkit.Source, error) {
	switch {
	case sent.Model != nil, sent.Blob != nil:
		return c.modelOf(sent, opener)
	case sent.File != 0:
		open, err := held[*openFile](c, sent.File)
		if err != nil {
			return nil, err
		}
		return open.file, nil
	}
	return opener.OpenSource(sent.Path)
}
