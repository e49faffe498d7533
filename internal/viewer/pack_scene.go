package viewer

import (
	"math"
	"slices"
	"strconv"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

type sceneHeader struct {
	Summary    string         `json:"summary"`
	Warnings   []string       `json:"warnings"`
	Nodes      []nodeInfo     `json:"nodes"`
	Bodies     []bodyInfo     `json:"bodies"`
	Shapes     []shapeInfo    `json:"shapes"`
	Geometries []geometryInfo `json:"geometries"`
	Surfaces   []surfaceInfo  `json:"surfaces"`
	Joints     []jointInfo    `json:"joints"`
	Skeletons  []skeletonInfo `json:"skeletons"`
	Palette    span           `json:"palette"`
	Downloads  []downloadInfo `json:"downloads"`
	OwnModel   string         `json:"ownModel"`
	Clips      []clipInfo     `json:"clips"`
}

type nodeInfo struct {
	Name  string `json:"name"`
	Class string `json:"class"`
	Depth int    `json:"depth"`
	Body  int    `json:"body"`
	Shape int    `json:"shape"`
}

// The settings are text because JSON has no NaN, and a file may.
type bodyInfo struct {
	Name        string `json:"name"`
	Motion      string `json:"motion"`
	Filter      uint32 `json:"filter"`
	Mass        string `json:"mass"`
	Friction    string `json:"friction"`
	Restitution string `json:"restitution"`
}

type shapeInfo struct {
	Name      string     `json:"name"`
	Class     string     `json:"class"`
	Body      int        `json:"body"`
	Filter    uint32     `json:"filter"`
	Surfaces  []int      `json:"surfaces"`
	Placement *placement `json:"placement"`
}

type placement struct {
	Geometry int      `json:"geometry"`
	World    *matrix  `json:"world"`
	Box      *corners `json:"box"`
}

type geometryInfo struct {
	Kind      string `json:"kind"`
	Radius    string `json:"radius"`
	Vertices  span   `json:"vertices"` // from center
	Triangles span   `json:"triangles"`
	SurfaceOf span   `json:"surfaceOf"`
	SectionOf span   `json:"sectionOf"`
	center    geom.Vec
}

type surfaceInfo struct {
	Name  string `json:"name"`
	Color uint32 `json:"color"`
}

// scenePacker sends each geometry and surface once, however many shapes use it.
type scenePacker struct {
	packet     packet
	header     sceneHeader
	geometries []hkxkit.Geometry
	// These map what the library calls a thing to its place in the header.
	sentGeometries map[int]int
	sentSurfaces   map[hkxkit.Material]int
	sections       int
}

func scenePacket(file *hkxkit.File) *packet {
	outline := file.Outline()
	p := &scenePacker{geometries: file.Geometries(), sentGeometries: map[int]int{}, sentSurfaces: map[hkxkit.Material]int{}}
	p.header = sceneHeader{
		Summary:    file.Description(),
		Warnings:   each(file.Warnings(), withFlags),
		Nodes:      describeNodes(outline.Nodes),
		Bodies:     each(outline.Bodies, describeBody),
		Geometries: []geometryInfo{},
		Surfaces:   []surfaceInfo{},
		Joints:     describeJoints(outline),
		Skeletons:  each(outline.Skeletons, describeSkeleton),
		Downloads:  describeDownloads(file),
		OwnModel:   ownModelName(file),
		Clips:      each(file.Clips(), describeClip),
	}
	p.header.Shapes = each(outline.Shapes, p.describeShape)
	colors := max(len(outline.Shapes), len(outline.Bodies), p.sections)
	p.header.Palette = p.packet.add(colors, func(i int) uint32 { return rgb(scene.Color(uint64(i))) })
	p.packet.header = p.header
	return &p.packet
}

func describeNodes(nodes []hkxkit.Node) []nodeInfo {
	infos := make([]nodeInfo, len(nodes))
	for i, node := range nodes {
		infos[i] = nodeInfo{Name: node.Name, Class: node.Class, Body: node.Body, Shape: node.Shape}
		if node.Parent != hkxkit.None {
			infos[i].Depth = infos[node.Parent].Depth + 1
		}
	}
	return infos
}

func describeBody(body hkxkit.Body) bodyInfo {
	return bodyInfo{
		Name:        words.Printable(body.Name),
		Motion:      body.Motion,
		Filter:      body.Filter,
		Mass:        setting(body.Mass, body.Mass != 0),
		Friction:    setting(body.Friction, body.HasFriction),
		Restitution: setting(body.Restitution, body.HasRestitution),
	}
}

func setting(value float64, stated bool) string {
	if !stated {
		return ""
	}
	return strconv.FormatFloat(value, 'g', 6, 64)
}

// describeShape gives no placement to a shape that a damaged file puts nowhere, so that the rest can be seen.
func (p *scenePacker) describeShape(shape hkxkit.Shape) shapeInfo {
	info := shapeInfo{
		Name:     shape.Name,
		Class:    shape.Class,
		Body:     shape.Body,
		Filter:   shape.Filter,
		Surfaces: each(shape.Materials, p.surfaceIndex),
	}
	if shape.Geometry == hkxkit.None || len(p.geometries[shape.Geometry].Triangles) == 0 {
		return info
	}
	world := affineOf(shape.World)
	box := cornersOf(boxAround(p.geometries[shape.Geometry].Vertices, world))
	if box == nil || !world.Finite() {
		p.header.Warnings = append(p.header.Warnings, shape.Name+" is not drawn: some of its coordinates are not numbers")
		return info
	}
	index := p.geometryIndex(shape)
	fromCenter := geom.Translation(p.header.Geometries[index].center)
	info.Placement = &placement{Geometry: index, World: matrixOf(world.Mul(fromCenter)), Box: box}
	return info
}

func (p *scenePacker) surfaceIndex(material hkxkit.Material) int {
	if index, sent := p.sentSurfaces[material]; sent {
		return index
	}
	surface := scene.Surface{Value: material.Surface, Filter: material.Filter, HasFilter: material.HasFilter}
	p.sentSurfaces[material] = len(p.header.Surfaces)
	p.header.Surfaces = append(p.header.Surfaces, surfaceInfo{Name: material.Name, Color: rgb(surface.Color())})
	return p.sentSurfaces[material]
}

func (p *scenePacker) geometryIndex(shape hkxkit.Shape) int {
	if index, sent := p.sentGeometries[shape.Geometry]; sent {
		return index
	}
	geometry := p.geometries[shape.Geometry]
	center := boxAround(geometry.Vertices, geom.Identity()).Center()
	p.sentGeometries[shape.Geometry] = len(p.header.Geometries)
	p.header.Geometries = append(p.header.Geometries, geometryInfo{
		Kind:      shape.Kind,
		Radius:    setting(shape.ConvexRadius, true),
		Vertices:  p.packet.addPoints(geometry.Vertices, center),
		Triangles: p.packet.addTriangles(geometry.Triangles),
		SurfaceOf: p.packet.add(len(geometry.MaterialOf), func(i int) uint32 { return geometry.MaterialOf[i] }),
		SectionOf: p.packet.add(len(geometry.SectionOf), func(i int) uint32 { return uint32(geometry.SectionOf[i]) }),
		center:    center,
	})
	if len(geometry.SectionOf) > 0 {
		p.sections = max(p.sections, int(slices.Max(geometry.SectionOf))+1)
	}
	return p.sentGeometries[shape.Geometry]
}

// rgb returns a colour as 0xRRGGBB.
func rgb(color [3]float64) (packed uint32) {
	for _, channel := range color {
		packed = packed<<8 | uint32(math.Round(math.MaxUint8*channel))
	}
	return packed
}
