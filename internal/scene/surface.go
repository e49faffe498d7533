package scene

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Surface is what a face is made of, as the game numbers it.
type Surface struct {
	Value     uint64
	Filter    uint32 // only the meshes of Watch Dogs 1 have a filter for each triangle
	HasFilter bool
}

// Name returns the material name of exported models. Users store these names, so they never change.
func (s Surface) Name() string {
	name := "surface_" + strconv.FormatUint(s.Value, 10)
	if s.HasFilter {
		name += "_filter_" + strconv.FormatUint(uint64(s.Filter), 10)
	}
	return name
}

// Compare orders surfaces by value and then by filter.
func (s Surface) Compare(other Surface) int {
	return cmp.Or(cmp.Compare(s.Value, other.Value), cmp.Compare(s.Filter, other.Filter), cmp.Compare(len(s.Name()), len(other.Name())))
}

var surfaceName = regexp.MustCompile(`(?i)^surface_(\d+)(?:_filter_(\d+))?(?:\.\d+)*$`)

// ParseSurface reads a material name, in any letter case and with or without Blender's ".001".
func ParseSurface(material string) (Surface, bool) {
	m := surfaceName.FindStringSubmatch(strings.TrimSpace(material))
	if m == nil {
		return Surface{}, false
	}
	value, err := strconv.ParseUint(m[1], 10, 64)
	if err != nil || m[2] == "" {
		return Surface{Value: value}, err == nil
	}
	filter, err := strconv.ParseUint(m[2], 10, 32)
	return Surface{Value: value, Filter: uint32(filter), HasFilter: true}, err == nil
}

// Color returns the surface's colour, which is the same in every file.
func (s Surface) Color() [3]float64 {
	return Color(s.Value ^ s.Value>>32 + 7*uint64(s.Filter))
}

// Color returns sRGB values from 0 to 1. Neighbouring numbers get colours that are far apart.
func Color(number uint64) [3]float64 {
	const goldenTurn = 0x9E3779B97F4A7C15
	hue := math.Mod(float64(number*goldenTurn>>40)/(1<<24)+0.58, 1)
	saturation := 0.45 + 0.1*float64(number%3)
	value := 0.9 - 0.08*float64(number/3%3)
	var rgb [3]float64
	for i := range rgb {
		k := math.Mod(float64(5-2*i)+6*hue, 6)
		rgb[i] = value * (1 - saturation*max(0, min(k, 4-k, 1)))
	}
	return rgb
}
