package report

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// page collects lines. Whatever came from a file is made printable, so it can't steer a terminal.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) {
	p.WriteString(words.Printable(fmt.Sprintf(format, args...)) + "\n")
}

// row writes a labelled value, unless the value is empty.
func (p *page) row(label, value string) {
	if value != "" {
		p.line("  %-11s %s", label, value)
	}
}

func join(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, ", ")
}

// some is words.Count, but says nothing of none.
func some(n int, noun string) string {
	if n == 0 {
		return ""
	}
	return words.Count(n, noun)
}

func decimal(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000+0, 'f', -1, 64) }

func triple(p [3]float64) string {
	return "(" + join(decimal(p[0]), decimal(p[1]), decimal(p[2])) + ")"
}

// Text returns the report for people.
func (info *Info) Text() string {
	var p page
	p.line("%s", info.File)
	p.row("Archive", info.Archive)
	p.row("Game", join(cmp.Or(info.Game, "not stated"), info.Kind))
	p.row("Container", join(info.Container, "Havok "+strings.TrimPrefix(info.HavokVersion, "Havok-"), "wrapper: "+info.Wrapper))
	p.row("Classes", join(info.Types.Source, info.Types.Path, some(info.Types.Unrecognised, "unrecognised object")))
	p.row("Root", info.RootClass)
	p.row("Contents", join(info.Counts.String(), some(len(info.Joints), "joint"), some(len(info.Skeletons), "skeleton"), some(len(info.Clips), "clip")))
	if b := info.Bounds; b != nil {
		p.row("Size", fmt.Sprintf("%s x %s x %s m, from %s to %s",
			decimal(b.Max[0]-b.Min[0]), decimal(b.Max[1]-b.Min[1]), decimal(b.Max[2]-b.Min[2]), triple(b.Min), triple(b.Max)))
	}
	p.row("Companions", join(info.Companions...))
	if len(info.Tree) > 0 {
		p.line("Shapes")
		p.nodes(info.Tree, "  ")
	}
	if len(info.Surfaces) > 0 {
		p.line("Surfaces")
	}
	for _, s := range info.Surfaces {
		p.line("  %s  %s", s.Name, join(some(s.Triangles, "triangle"), some(s.ConvexShapes, "convex shape")))
	}
	for _, clip := range info.Clips {
		p.clip(clip)
	}
	info.rigText(&p)
	return p.String()
}

func (p *page) nodes(nodes []Node, indent string) {
	for _, n := range nodes {
		p.line("%s", strings.TrimRight(indent+n.Name+"  "+n.Class+"  "+join(n.Body.text(), n.Shape.text()), " "))
		p.nodes(n.Children, indent+"  ")
	}
}

func (b *Body) text() string {
	if b == nil {
		return ""
	}
	setting := func(format string, x *float64) string {
		if x == nil {
			return ""
		}
		return fmt.Sprintf(format, strconv.FormatFloat(words.Rounded(*x, 5), 'f', -1, 64))
	}
	return join(b.Motion, setting("%s kg", b.Mass), setting("friction %s", b.Friction), setting("restitution %s", b.Restitution), fmt.Sprintf("filter %#x", b.Filter))
}

func (s *Shape) text() string {
	switch {
	case s == nil:
		return ""
	case s.Kind == unsupported:
		return "not decoded"
	}
	radius := "convex radius " + words.Length(s.ConvexRadius)
	size := ""
	if s.Kind == string(scene.Hull) {
		size = words.Count(s.Vertices, "vertex")
	}
	if m := s.Mesh; m != nil {
		grid := ""
		if m.Sections > 0 { // a storage mesh has none
			grid = join(words.Count(m.Sections, "section"), "step "+words.Length(m.QuantisationStep))
		}
		size = join(words.Count(s.Triangles, "triangle"), grid,
			some(m.DeadPrimitives, "dead primitive"), some(m.ConvexPieces, "undecoded convex piece"), some(m.ConnectivityLinks, "connectivity link"))
	}
	return join(size, radius, words.List(s.Surfaces))
}

// variable gives each line of a value its own, indented so that it can't pass for a row of the report.
func (p *page) variable(v Variable) {
	label := v.Name + " ="
	value := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ").Replace(v.Value)
	for line := range strings.SplitSeq(strings.TrimRight(value, "\n"), "\n") {
		p.line("  %s %s", label, line)
		label = "  |"
	}
}

func (info *Info) bodyName(number *int) string {
	if number == nil {
		return "the world"
	}
	// Bodies come first among the roots.
	return info.Tree[*number].Name
}

func (info *Info) rigText(p *page) {
	if len(info.Joints) > 0 {
		p.line("Joints")
	}
	for _, j := range info.Joints {
		parts := []string{info.bodyName(j.BodyA) + " to " + info.bodyName(j.BodyB)}
		if j.FrameA != nil {
			parts = append(parts, "pivot "+triple(j.FrameA.Pivot), "axis "+triple(j.FrameA.Axes[0]))
		}
		for _, l := range j.Limits {
			parts = append(parts, fmt.Sprintf("%s %.0f to %.0f degrees", l.Name, math.Round(l.Min*180/math.Pi)+0, math.Round(l.Max*180/math.Pi)+0))
		}
		p.line("  %s  %s  %s", scene.NodeName("joint", j.Number, j.Name), j.Kind, join(parts...))
	}
	for _, s := range info.Skeletons {
		p.line("Skeleton %s", join(s.Name, words.Count(len(s.Bones), "bone")))
		for i, b := range s.Bones {
			parent := "root"
			if b.Parent >= 0 {
				parent = "parent " + strconv.Itoa(b.Parent)
			}
			body := ""
			if b.Body != nil {
				body = info.bodyName(b.Body)
			}
			p.line("  %3d %s  %s", i, b.Name, join(parent, body))
		}
	}
	if len(info.Variables) > 0 {
		p.line("Environment")
	}
	for _, v := range info.Variables {
		p.variable(v)
	}
}
