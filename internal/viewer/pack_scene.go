package viewer

import (
	"math"
	"slices"
	"strconv"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// none is the index of something that is absent.
const none = -1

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
	Name        string       `json:"name"`
	Motion      scene.Motion `json:"motion"`
	Filter      uint32       `json:"filter"`
	Mass        string       `json:"mass"`
	Friction    string       `json:"friction"`
	Restitution string       `json:"restitution"`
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
	World    matrix   `json:"world"`
	Box      *corners `json:"box"`
}

type geometryInfo struct {
	Kind      scene.Kind `json:"kind"`
	Radius    string     `json:"radius"`
	Vertices  span       `json:"vertices"`
	Triangles span       `json:"triangles"`
	SurfaceOf span       `json:"surfaceOf"`
	SectionOf span       `json:"sectionOf"`
	center    geom.Vec
}

type surfaceInfo struct {
	Name  string `json:"name"`
	Color uint32 `json:"color"`
}

// scenePacker sends each geometry and surface once, however many shapes use it.
type scenePacker struct {
	packet
	sceneHeader
	geometries map[*scene.Geometry]int
	surfaces   map[scene.Surface]int
	sections   int
}

func scenePacket(doc *opened) *packet {
	s := doc.Scene
	p := &scenePacker{geometries: map[*scene.Geometry]int{}, surfaces: map[scene.Surface]int{}}
	p.sceneHeader = sceneHeader{
		Summary: doc.Summary, Warnings: append(append([]string{}, doc.Warnings...), doc.layout.warnings...),
		Nodes: []nodeInfo{}, Geometries: []geometryInfo{}, Surfaces: []surfaceInfo{},
		Bodies: each(s.Bodies, describeBody), Joints: each(s.Joints, describeJoint), Skeletons: each(s.Skeletons, describeSkeleton),
	}
	p.addNodes(s.Roots, 0)
	p.Shapes = each(s.Shapes, func(shape *scene.Shape) shapeInfo { return p.describeShape(shape, doc.layout) })
	p.Palette = p.add(max(len(s.Shapes), len(s.Bodies), p.sections), func(i int) uint32 { return rgb(scene.Color(uint64(i))) })
	p.header = p.sceneHeader
	return &p.packet
}

// each maps a list. The result is never nil, which JSON would write as null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func (p *scenePacker) addNodes(nodes []*scene.Node, depth int) {
	for _, node := range nodes {
		info := nodeInfo{node.Name, node.Class, depth, bodyNumber(node.Body), none}
		if node.Shape != nil {
			info.Shape = node.Shape.Number
		}
		p.Nodes = append(p.Nodes, info)
		p.addNodes(node.Children, depth+1)
	}
}

func bodyNumber(body *scene.Body) int {
	if body == nil {
		return none
	}
	return body.Number
}

func describeBody(b *scene.Body) bodyInfo {
	return bodyInfo{words.Printable(b.Name), b.Motion, b.Filter, setting(b.Mass), setting(b.Friction), setting(b.Restitution)}
}

func setting(value *float64) string {
	if value == nil {
		return ""
	}
	return strconv.FormatFloat(*value, 'g', 6, 64)
}

func (p *scenePacker) describeShape(shape *scene.Shape, l *layout) shapeInfo {
	info := shapeInfo{shape.Name, shape.Class, bodyNumber(shape.Body), shape.Filter, each(shape.Surfaces, p.surfaceIndex), nil}
	if box, drawn := l.boxes[shape]; drawn {
		index := p.geometryIndex(shape.Geometry)
		world := shape.World.Mul(geom.Translation(p.Geometries[index].center))
		info.Placement = &placement{index, matrixOf(world), cornersOf(box)}
	}
	return info
}

func (p *scenePacker) surfaceIndex(surface scene.Surface) int {
	if _, sent := p.surfaces[surface]; !sent {
		p.surfaces[surface] = len(p.Surfaces)
		p.Surfaces = append(p.Surfaces, surfaceInfo{surface.Name(), rgb(surface.Color())})
	}
	return p.surfaces[surface]
}

func (p *scenePacker) geometryIndex(g *scene.Geometry) int {
	if _, sent := p.geometries[g]; !sent {
		center := g.Bounds().Center()
		p.geometries[g] = len(p.Geometries)
		p.Geometries = append(p.Geometries, geometryInfo{
			Kind: g.Kind, Radius: setting(&g.Radius), center: center,
			Vertices:  p.addPoints(g.Vertices, center),
			Triangles: p.addTriangles(g.Triangles),
			SurfaceOf: p.add(len(g.SurfaceOf), func(i int) uint32 { return g.SurfaceOf[i] }),
			SectionOf: p.add(len(g.SectionOf), func(i int) uint32 { return uint32(g.SectionOf[i]) }),
		})
		if len(g.SectionOf) > 0 {
			p.sections = max(p.sections, int(slices.Max(g.SectionOf))+1)
		}
	}
	return p.geometries[g]
}

// rgb returns a colour as 0xRRGGBB.
func rgb(color [3]float64) (packed uint32) {
	for _, channel := range color {
		packed = packed<<8 | uint32(math.Round(255*channel))
	}
	return packed
}
