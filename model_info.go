package hkxkit

import (
	"github.com/hkxkit/hkxkit/internal/ops/report"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// ModelInfo is what a model holds. It marshals to the JSON that the command prints, and its Text method gives it for people.
type ModelInfo = report.ModelInfo

// Info lists the model's objects, materials, triangles and size. Sizes are on a collision file's axes, with Z up.
// It fails, with [ErrBadModel], only for a model that a program has left unusable.
func (m *Model) Info() (*ModelInfo, error) {
	source, err := m.source(m.RawAxes)
	if err != nil {
		return nil, err
	}
	model := source.Model.Model
	model.Transform(scene.ModelAxes(m.RawAxes).Inverse())
	return report.DescribeModel(m.Name, model), nil
}
