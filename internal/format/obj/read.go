package obj

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Read returns the objects of an OBJ file, on the model's own axes. Faces that no name covers make an object named "".
// A file without vertices is an error.
func Read(r io.Reader) (*scene.Model, error) {
	if file, ok := r.(io.ReadSeeker); ok {
		if err := refuseEarly(file); err != nil {
			return nil, err
		}
	}
	p := parser{partOf: map[string]*part{}, partOfList: map[string]*part{}, warned: map[string]bool{}}
	if err := eachStatement(r, p.statement); err != nil {
		return nil, err
	}
	if len(p.vertices) == 0 {
		return nil, errors.New("the model has no vertices; export it again as OBJ or GLB, with its objects visible")
	}
	if p.highest >= len(p.vertices) {
		return nil, fmt.Errorf("line %d: there is no vertex %d, since the file has %d; export the model again", p.highestLine, p.highest+1, len(p.vertices))
	}
	return p.model(), nil
}

type parser struct {
	line        int
	fromBlender bool // as its first comment says
	numbers     numbers
	vertices    []geom.Vec
	blocks      []block
	placed      int // triangles, and the points of lines

	material      string
	materialOwner *part // the first part to have a face since the usemtl line

	// The highest index is checked last, because faces may come before their vertices.
	highest     int
	highestLine int

	parts      []*part
	partOf     map[string]*part // the latest of each name
	partOfList map[string]*part // by the whole text of a g line
	object     *part            // of the o line in force
	current    *part            // what takes the next face
	groupOwner *part            // what takes it instead, if the g line in force turns out to bring no vertices
	freshGroup string           // the text of a g line that has no vertices or faces yet

	warnings []string
	warned   map[string]bool
}

// part is an object as the file has it.
type part struct {
	name      string
	corners   []uint32 // of all faces, as indices into the file's vertices
	faces     []face
	materials []materialRun
	points    []uint32
	lastSeen  int   // how many vertices the file had at the part's latest face or point
	namesake  *part // the part that had this name before

	standsAlone     bool // it is an object of the model even without geometry, and not a mere heading
	hasVertexGroups bool
	namesMaterial   bool // a usemtl line was written for it
}

// never is a part's lastSeen before its first face or point.
const never = -1

func (q *part) isEmpty() bool { return q.lastSeen == never }

type face struct {
	corners uint32
	line    uint32
}

type materialRun struct {
	name      string
	firstFace int
}

// block is a run of vertices that no name interrupts. Programs write it either under its object's name or before it.
type block struct {
	first  int
	end    int
	under  *part
	before *part
	closed bool
}

func (p *parser) statement(line int, text []byte) error {
	p.line = line
	keyword, rest := cut(text)
	if len(keyword) > 0 && keyword[0] < 'a' {
		keyword = bytes.ToLower(keyword)
	}
	switch string(keyword) {
	case "v":
		return p.vertex(rest)
	case "f", "fo":
		return p.face(rest)
	case "l", "p":
		return p.points(rest)
	case "o":
		p.openObject(plainNames(rest))
	case "g":
		p.openGroup(plainNames(rest))
	case "usemtl":
		p.useMaterial(strings.Join(plainNames(rest), " "))
	case "":
		p.fromBlender = p.fromBlender || bytes.HasPrefix(text, []byte("# Blender"))
	case "vt", "vn", "vp", "vc", "s", "mg", "mtllib", "maplib", "usemap", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj":
	case "cstype", "curv", "curv2", "surf", "deg", "bmat", "step", "parm", "trim", "hole", "scrv", "sp", "end", "con", "ctech", "stech":
		p.warnOnce("curves and curved surfaces are left out; convert them to meshes", "")
	default:
		if bytes.IndexByte(text, 0) >= 0 {
			return errors.New("this is not text; export the model again as OBJ or GLB")
		}
		p.warnOnce("lines that are not OBJ are skipped", ", such as "+quote(text))
	}
	if len(p.parts) > limit.PlacedShapes {
		return fmt.Errorf("the model has more than %d objects; export only the collision", limit.PlacedShapes)
	}
	return nil
}

// warnOnce names only the first line with each problem.
func (p *parser) warnOnce(problem, detail string) {
	if !p.warned[problem] {
		p.warned[problem] = true
		p.warnings = append(p.warnings, fmt.Sprintf("line %d: %s%s", p.line, problem, detail))
	}
}

func (p *parser) vertex(text []byte) error {
	var values [3]float64
	count := 0
	rest := text
	for ; count < len(values); count++ {
		x, after, ok := p.numbers.cutPlain(rest)
		if !ok {
			break
		}
		values[count] = x
		rest = after
	}
	for field, rest := cut(rest); len(field) > 0; field, rest = cut(rest) {
		if count < len(values) {
			var err error
			values[count], err = p.numbers.parse(field)
			if err != nil {
				return err
			}
		}
		count++
	}
	if count < 3 || count == 5 || count > 7 {
		return fmt.Errorf("a vertex needs x, y and z between spaces, and perhaps a weight or a colour, not %s; export the model again", quote(trim(text)))
	}
	if len(p.vertices) == maxVertices {
		return errTooMany
	}
	if len(p.blocks) == 0 || p.blocks[len(p.blocks)-1].closed {
		p.blocks = append(p.blocks, block{first: len(p.vertices), under: p.current})
	}
	p.vertices = append(roomy(p.vertices), geom.V(values[0], values[1], values[2]))
	p.blocks[len(p.blocks)-1].end = len(p.vertices)
	p.freshGroup = ""
	p.groupOwner = nil
	return nil
}

// roomy doubles a slice that is nearly full. Append grows a long one by a quarter, which copies it five times over.
func roomy[T any](list []T) []T {
	const usualCorners = 4
	if cap(list)-len(list) >= usualCorners {
		return list
	}
	return slices.Grow(list, len(list))
}

const maxVertices = 3 * limit.Triangles

var errTooMany = fmt.Errorf("the model has more than %d triangles; simplify it, or export only the collision", limit.Triangles)

func (p *parser) face(text []byte) (err error) {
	to := p.target()
	before := len(to.corners)
	to.corners, err = p.appendIndices(roomy(to.corners), text)
	if err != nil {
		return err
	}
	n := len(to.corners) - before
	if n < 3 {
		return fmt.Errorf("a face needs three corners, and this one has %d; the file may be cut short, so export it again", n)
	}
	if p.materialOwner == nil {
		p.materialOwner = to
		to.namesMaterial = true
	}
	if len(to.materials) == 0 || to.materials[len(to.materials)-1].name != p.material {
		to.materials = append(to.materials, materialRun{name: p.material, firstFace: len(to.faces)})
	}
	to.faces = append(roomy(to.faces), face{corners: uint32(n), line: uint32(p.line)})
	return p.place(n - 2)
}

func (p *parser) points(text []byte) (err error) {
	to := p.target()
	before := len(to.points)
	to.points, err = p.appendIndices(to.points, text)
	if err != nil {
		return err
	}
	return p.place(len(to.points) - before)
}

func (p *parser) place(n int) error {
	p.placed += n
	if p.placed > limit.Triangles {
		return errTooMany
	}
	return nil
}

func (p *parser) appendIndices(indices []uint32, text []byte) ([]uint32, error) {
	for {
		i, rest, ok := cutPlainCorner(text)
		if !ok {
			break
		}
		indices = p.appendIndex(indices, i)
		text = rest
	}
	for field, rest := cut(text); len(field) > 0; field, rest = cut(rest) {
		i, err := vertexIndex(field, len(p.vertices))
		if err != nil {
			return nil, err
		}
		indices = p.appendIndex(indices, i)
	}
	return indices, nil
}

func (p *parser) appendIndex(indices []uint32, i uint32) []uint32 {
	if int(i) > p.highest {
		p.highest = int(i)
		p.highestLine = p.line
	}
	return append(indices, i)
}
