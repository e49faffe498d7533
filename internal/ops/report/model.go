package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// ModelInfo is what hkx info says of a 3D model. Lengths are in metres, on the axes that collision made of it would have.
type ModelInfo struct {
	File      string          `json:"file"`
	Triangles int             `json:"triangles"`
	Vertices  int             `json:"vertices"`
	Bounds    *Bounds         `json:"bounds,omitempty"`
	Objects   []ModelObject   `json:"objects"`
	Materials []ModelMaterial `json:"materials"` // the one with the most triangles first
	Empty     []string        `json:"empty"`     // what has a name and no geometry, such as a joint
	Warnings  []string        `json:"warnings"`
}

// ModelObject is one object of a model. One without triangles is a cloud of points.
type ModelObject struct {
	Name      string   `json:"name"`
	Parent    string   `json:"parent,omitempty"`
	Triangles int      `json:"triangles"`
	Vertices  int      `json:"vertices"`
	Bounds    *Bounds  `json:"bounds,omitempty"`
	Materials []string `json:"materials"`
	// InheritsMaterial is set for an OBJ's object that names no material, and so has that of the object before it.
	InheritsMaterial bool `json:"inheritsMaterial,omitempty"`
}

// ModelMaterial says how much of a model has one material. The name of no material is "".
type ModelMaterial struct {
	Name      string  `json:"name"`
	Triangles int     `json:"triangles"`
	Objects   int     `json:"objects"`
	Area      float64 `json:"area"`
}

// DescribeModel returns the report on a model that is on a collision file's axes.
func DescribeModel(file string, model *scene.Model) *ModelInfo {
	info := &ModelInfo{
		File:      file,
		Objects:   []ModelObject{},
		Materials: []ModelMaterial{},
		Empty:     append([]string{}, model.Empty...),
		Warnings:  append([]string{}, model.Warnings...),
	}
	whole := geom.EmptyBox()
	indexOf := map[string]int{}
	for _, o := range model.Objects {
		box := o.Bounds()
		whole = whole.Union(box)
		object := ModelObject{Name: o.Name, Triangles: len(o.Triangles), Vertices: len(o.Vertices), Bounds: boundsOf(box), Materials: []string{}}
		object.InheritsMaterial = o.InheritsMaterial
		if o.Node != nil && o.Node.Parent != nil {
			object.Parent = o.Node.Parent.Name
		}
		for _, used := range materialsOf(o) {
			object.Materials = append(object.Materials, used.Name)
			info.addMaterial(used, indexOf)
		}
		info.Objects = append(info.Objects, object)
		info.Triangles += object.Triangles
		info.Vertices += object.Vertices
	}
	info.Bounds = boundsOf(whole)
	for i, material := range info.Materials {
		info.Materials[i].Area = words.Rounded(material.Area, 6)
	}
	slices.SortStableFunc(info.Materials, func(a, b ModelMaterial) int { return cmp.Compare(b.Triangles, a.Triangles) })
	return info
}

// materialsOf returns the materials that an object's triangles have.
func materialsOf(o *scene.Object) []ModelMaterial {
	materials := make([]ModelMaterial, len(o.Materials))
	for i, name := range o.Materials {
		materials[i].Name = name
	}
	for i, material := range o.MaterialOf {
		triangle := geom.Mesh{Vertices: o.Vertices, Triangles: o.Triangles[i : i+1]}
		materials[material].Triangles++
		materials[material].Area += triangle.Area()
	}
	return slices.DeleteFunc(materials, func(m ModelMaterial) bool { return m.Triangles == 0 })
}

func (info *ModelInfo) addMaterial(used ModelMaterial, indexOf map[string]int) {
	if _, known := indexOf[used.Name]; !known {
		indexOf[used.Name] = len(info.Materials)
		info.Materials = append(info.Materials, ModelMaterial{Name: used.Name})
	}
	total := &info.Materials[indexOf[used.Name]]
	total.Objects++
	total.Triangles += used.Triangles
	total.Area += used.Area
}

func materialName(name string) string { return cmp.Or(name, "(no material)") }

func (b *Bounds) size() string {
	if b == nil {
		return ""
	}
	return fmt.Sprintf("%s x %s x %s m", decimal(b.Max[0]-b.Min[0]), decimal(b.Max[1]-b.Min[1]), decimal(b.Max[2]-b.Min[2]))
}

// Text returns the report for people.
func (info *ModelInfo) Text() string {
	var p page
	p.line("%s", info.File)
	named := slices.DeleteFunc(slices.Clone(info.Materials), func(m ModelMaterial) bool { return m.Name == "" })
	p.row("Model", join(words.Count(len(info.Objects), "object"), words.Count(len(named), "material"),
		words.Count(info.Triangles, "triangle"), words.Count(info.Vertices, "vertex")))
	if b := info.Bounds; b != nil {
		p.row("Size", fmt.Sprintf("%s, from %s to %s, with Z up", b.size(), triple(b.Min), triple(b.Max)))
	}
	p.row("No geometry", words.List(info.Empty))
	p.line("Objects")
	for _, o := range info.Objects {
		p.line("  %s  %s", cmp.Or(o.Name, "(no name)"), o.text())
	}
	if len(info.Materials) > 0 {
		p.line("Materials")
	}
	for _, m := range info.Materials {
		p.line("  %s  %s in %s, %s square metres", materialName(m.Name), words.Count(m.Triangles, "triangle"), words.Count(m.Objects, "object"), decimal(m.Area))
	}
	return p.String()
}

func (o ModelObject) text() string {
	count := words.Count(o.Triangles, "triangle")
	if o.Triangles == 0 {
		count = words.Count(o.Vertices, "point") + " without faces"
	}
	var materials []string
	for _, name := range o.Materials {
		materials = append(materials, materialName(name))
	}
	text := join(count, o.Bounds.size(), words.List(materials))
	if o.InheritsMaterial {
		text += " (carried over from the object before)"
	}
	return text
}
