package fields

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

const (
	pivotSetting = "pivot"
	coneSetting  = "cone"
)

// jointSettings is the pivot, and the limits under the names that info prints.
var jointSettings = []string{pivotSetting, "angle", "twist", coneSetting, "plane"}

func planJoints(d *document.Document, assignment Assignment) (plan, error) {
	name, setting, err := splitSetting(assignment.Path, jointPrefix, jointSettings)
	if err != nil {
		return plan{}, err
	}
	joints, err := chooseJoints(d.Scene, name, setting)
	if err != nil {
		return plan{}, err
	}
	values, err := parseJointSetting(setting, assignment.Value)
	if err != nil {
		return plan{}, err
	}
	p := jointPlan{numbers: joints.numbers, setting: setting, values: values}
	return plan{read: p.read, write: p.write}, nil
}

func chooseJoints(s *scene.Scene, name, setting string) (selection, error) {
	var all []candidate
	for _, j := range s.Joints {
		all = append(all, candidate{number: j.Number, label: j.Name})
	}
	chosen, err := choose("joint", all, name)
	if err != nil {
		return selection{}, err
	}
	err = chosen.narrow("joint", "has the setting "+setting, func(number int) bool {
		return jointSetting(s.Joints[number], setting) != nil
	})
	return chosen, err
}

// parseJointSetting returns a pivot's three coordinates, or a limit's two ends in degrees.
func parseJointSetting(setting, text string) ([]float64, error) {
	parts := splitList(unquote(text))
	if setting == coneSetting && len(parts) == 1 {
		parts = []string{"0", parts[0]}
	}
	switch {
	case setting == pivotSetting && len(parts) != 3:
		return nil, errors.New("give the pivot's place in the world as X,Y,Z, such as -0.9,0.75,0.6, with points for decimals")
	case setting != pivotSetting && len(parts) != 2:
		return nil, errors.New("give the lower angle and the higher one in degrees, such as -70,0, with points for decimals")
	}
	values := make([]float64, len(parts))
	for i, part := range parts {
		if setting != pivotSetting {
			part, _ = cutDegrees(strings.ToLower(part))
		}
		x, err := strconv.ParseFloat(part, 64)
		if err != nil || !geom.Finite(geom.Splat(x)) {
			return nil, fmt.Errorf("%q is no usable number; give one such as 0.5 or -70", parts[i])
		}
		values[i] = x
	}
	return values, nil
}

// jointSetting returns a joint's pivot in the world, or a limit in degrees. It is nil if the joint has none.
func jointSetting(j *scene.Joint, setting string) []float64 {
	if setting == pivotSetting && j.HasFrames && j.WorldA().Finite() {
		pivot := geom.Array(j.WorldA().T)
		return pivot[:]
	}
	i := slices.IndexFunc(j.Limits, func(l scene.Limit) bool { return l.Name == setting })
	if i < 0 {
		return nil
	}
	return []float64{j.Limits[i].Min / degree, j.Limits[i].Max / degree}
}

type jointPlan struct {
	numbers []int
	setting string
	values  []float64
}

// spell leaves out the digits that are only the rounding of a float32.
func (p jointPlan) spell(values []float64) json.RawMessage {
	if values == nil {
		return json.RawMessage("null")
	}
	steps := 1e4 // in a degree
	if p.setting == pivotSetting {
		steps = 1e6 // in a metre
	}
	numbers := make([]string, len(values))
	for i, x := range values {
		numbers[i] = strconv.FormatFloat(math.Round(x*steps)/steps+0, 'f', -1, 64) // adding 0 turns -0 into 0
	}
	return listJSON(numbers)
}

func listJSON(numbers []string) json.RawMessage {
	return json.RawMessage("[" + strings.Join(numbers, ", ") + "]")
}

func (p jointPlan) read(d *document.Document) []Change {
	var changes []Change
	for _, number := range p.numbers {
		j := d.World.Joints[number]
		changes = append(changes, Change{Path: jointPrefix + j.NodeName() + "." + p.setting, Old: p.spell(jointSetting(j.Joint, p.setting))})
	}
	return changes
}

func (p jointPlan) write(draft *document.Document) (changed bool, warnings []string, err error) {
	editor := draft.World.Edit(draft.File.Version, meshTolerance)
	for _, number := range p.numbers {
		j := draft.World.Joints[number]
		if bytes.Equal(p.spell(jointSetting(j.Joint, p.setting)), p.spell(p.values)) {
			continue
		}
		changed = true
		if err := p.set(editor, j); err != nil {
			return false, nil, err
		}
	}
	warnings, err = editor.Finish()
	return changed, warnings, err
}

func (p jointPlan) set(editor *physics.Editor, j *physics.Joint) error {
	if p.setting == pivotSetting {
		return editor.SetPivot(j, geom.V(p.values[0], p.values[1], p.values[2]))
	}
	return editor.SetLimit(j, p.setting, p.values[0]*degree, p.values[1]*degree)
}
