package fields

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/scene"
)

func (a *applier) setBodies(world *physics.World, assignment Assignment) ([]Change, error) {
	name, setting, err := splitSetting(assignment.Path, bodyPrefix, physics.Settings)
	if err != nil {
		return nil, err
	}
	bodies, err := chooseBodies(world, name, setting)
	if err != nil {
		return nil, err
	}
	value, err := parseBodySetting(setting, assignment.Value)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, number := range bodies.numbers {
		body := world.Bodies[number]
		change := Change{
			Path: bodyPrefix + scene.NodeName("body", body.Number, body.Name) + "." + string(setting),
			Old:  settingJSON(body, setting),
		}
		warning, err := world.Set(body, setting, value)
		if err != nil {
			return nil, err
		}
		if warning != "" {
			a.warn(change.Path + ": " + warning)
		}
		change.New = settingJSON(body, setting)
		changes = append(changes, change)
	}
	return changes, nil
}

func chooseBodies(world *physics.World, name string, setting physics.Setting) (selection, error) {
	var all []candidate
	for _, b := range world.Bodies {
		all = append(all, candidate{number: b.Number, label: b.Name})
	}
	chosen, err := choose("body", all, name)
	if err != nil {
		return selection{}, err
	}
	err = chosen.narrow("body", "has a "+string(setting), func(number int) bool {
		body := world.Bodies[number]
		if setting == physics.Mass {
			return body.Motion == scene.Dynamic
		}
		return !math.IsNaN(body.Setting(setting))
	})
	return chosen, err
}

func parseBodySetting(setting physics.Setting, text string) (float64, error) {
	if setting == physics.Filter {
		bits, err := parseNumber(text, rawTypes["u32"])
		return float64(bits), err
	}
	return parseFloat32(text)
}

func settingJSON(body *physics.Body, setting physics.Setting) json.RawMessage {
	x := body.Setting(setting)
	if math.IsNaN(x) {
		return json.RawMessage("null")
	}
	return strconv.AppendFloat(nil, x, 'f', -1, 64)
}
