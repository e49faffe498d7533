package xbg

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// assembly sorts a level's triangles into objects.
type assembly struct {
	file     *file
	model    scene.Model
	objects  map[string]*scene.Object
	byMatrix map[int]string // the bones' names
}

// model returns a level whose buffer is the first of these.
func (f *file) model(level int, buffers []buffer) (*scene.Model, error) {
	if len(buffers) == 0 {
		return nil, unlike(errors.New("it has no vertices"))
	}
	triangles := 0
	for _, m := range f.levels[level] {
		triangles += min(m.span.indices, len(buffers[0].indices)/2) / 3
	}
	if triangles > limit.Triangles {
		return nil, fault.Errorf(fault.ErrTooLarge, "it has %d triangles, and the limit is %d", triangles, limit.Triangles)
	}
	a := &assembly{file: f, model: scene.Model{GameAxes: true}, objects: map[string]*scene.Object{}, byMatrix: map[int]string{}}
	for i, b := range f.bones {
		a.byMatrix[b.matrix] = f.boneName(i)
	}
	for i, m := range f.levels[level] {
		if err := a.add(m, buffers[0]); err != nil {
			return nil, unlike(fmt.Errorf("mesh %d of level %d %w", i, level, err))
		}
	}
	if len(a.model.Objects) == 0 {
		return nil, unlike(errors.New("it has no triangles"))
	}
	return &a.model, nil
}

func (f *file) boneName(i int) string { return cmp.Or(f.bones[i].name, fmt.Sprint("bone", i)) }

func (a *assembly) add(m mesh, b buffer) error {
	d, err := a.file.decode(m, b)
	if err != nil {
		return err
	}
	owners, err := a.bonesOf(d.slots, m)
	if err != nil {
		return err
	}
	slices.SortStableFunc(m.parts, func(p, q part) int { return cmp.Compare(p.span.firstIndex, q.span.firstIndex) })
	type placed struct {
		object *scene.Object
		vertex uint32
	}
	numbers := map[placed]uint32{}
	materials := map[*scene.Object]uint32{}
	for i, triangle := range d.Triangles {
		name := a.partAt(m.parts, d.starts[i])
		if owners != nil {
			name = majority(owners[triangle[0]], owners[triangle[1]], owners[triangle[2]])
		}
		object := a.object(name)
		for k, vertex := range triangle {
			key := placed{object: object, vertex: vertex}
			if _, seen := numbers[key]; !seen {
				numbers[key] = uint32(len(object.Vertices))
				object.Vertices = append(object.Vertices, d.Vertices[vertex])
			}
			triangle[k] = numbers[key]
		}
		if _, seen := materials[object]; !seen {
			materials[object] = addMaterial(object, a.file.materialName(m.material))
		}
		object.Triangles = append(object.Triangles, triangle)
		object.MaterialOf = append(object.MaterialOf, materials[object])
	}
	return nil
}

func majority(a, b, c string) string {
	if b == c {
		return b
	}
	return a
}

// bonesOf returns the name of each vertex's bone, or nil for a mesh that bones don't divide.
func (a *assembly) bonesOf(slots []int, m mesh) ([]string, error) {
	if len(slots) == 0 || len(a.file.bones) == 0 {
		return nil, nil
	}
	hasPalette := m.palette < len(a.file.palettes)
	known := func(slot int) bool {
		if hasPalette {
			return slot < len(a.file.palettes[m.palette])
		}
		return a.byMatrix[slot] != ""
	}
	// Some meshes keep the slot in the number's high byte.
	divisor := 1
	if slices.ContainsFunc(slots, func(slot int) bool { return slot >= 256 && !known(slot) }) {
		divisor = 256
	}
	names := make([]string, len(slots))
	for i, slot := range slots {
		matrix := slot / divisor
		if !known(matrix) {
			return nil, fmt.Errorf("has a vertex on slot %d, which has no bone", slot)
		}
		if hasPalette {
			matrix = a.file.palettes[m.palette][matrix]
		}
		names[i] = a.byMatrix[matrix]
		if names[i] == "" {
			return nil, fmt.Errorf("has a vertex on matrix %d, which has no bone", matrix)
		}
	}
	return names, nil
}

// partAt names the object for the triangle at an index, after its part's bone or else the part. The parts are sorted.
func (a *assembly) partAt(parts []part, index int) string {
	const whole = "model"
	following, _ := slices.BinarySearchFunc(parts, index+1, func(p part, index int) int { return cmp.Compare(p.span.firstIndex, index) })
	if following == 0 {
		return whole
	}
	p := parts[following-1]
	switch {
	case index >= p.span.firstIndex+p.span.indices:
		return whole
	case p.bone < len(a.file.bones):
		return a.file.boneName(p.bone)
	}
	return cmp.Or(p.name, whole)
}

func (a *assembly) object(name string) *scene.Object {
	if a.objects[name] == nil {
		a.objects[name] = &scene.Object{Name: name}
		a.model.Objects = append(a.model.Objects, a.objects[name])
	}
	return a.objects[name]
}

// materialName returns the name of a material's file without its folder and extensions, or "".
func (f *file) materialName(number int) string {
	if number >= len(f.materials) {
		return ""
	}
	path := f.materials[number]
	name, _, _ := strings.Cut(path[strings.LastIndexAny(path, `\/`)+1:], ".")
	return name
}

func addMaterial(object *scene.Object, name string) uint32 {
	if !slices.Contains(object.Materials, name) {
		object.Materials = append(object.Materials, name)
	}
	return uint32(slices.Index(object.Materials, name))
}
