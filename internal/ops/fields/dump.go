package fields

import (
	"bufio"
	"bytes"
	"io"
	"strconv"
	"strings"

	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// printer writes JSON as it goes. The buffer keeps the first error, which Flush returns.
type printer struct {
	tree    *Tree
	out     *bufio.Writer
	depth   int
	fresh   bool // nothing follows the last opening bracket yet
	oneLine bool
}

func (p *printer) write(text []byte) { _, _ = p.out.Write(text) }
func (p *printer) raw(text string)   { _, _ = p.out.WriteString(text) }
func (p *printer) text(text string)  { p.write(appendText(p.out.AvailableBuffer(), text)) }
func (p *printer) number(n int)      { p.raw(strconv.Itoa(n)) }

func (p *printer) open(bracket string) {
	p.raw(bracket)
	p.depth++
	p.fresh = true
}

func (p *printer) close(bracket string) {
	p.depth--
	if !p.fresh && !p.oneLine {
		p.newLine()
	}
	p.raw(bracket)
	p.fresh = false
}

var margin = "\n" + strings.Repeat("  ", maxDepth+maxNesting)

func (p *printer) newLine() { p.raw(margin[:min(1+2*p.depth, len(margin))]) }

// next starts an element.
func (p *printer) next() *printer {
	if !p.fresh {
		p.raw(",")
	}
	if !p.oneLine {
		p.newLine()
	} else if !p.fresh {
		p.raw(" ")
	}
	p.fresh = false
	return p
}

func (p *printer) key(name string) *printer {
	p.next().text(name)
	p.raw(": ")
	return p
}

// group writes brackets around what contents writes.
func (p *printer) group(brackets string, oneLine bool, contents func()) {
	before := p.oneLine
	p.oneLine = before || oneLine
	p.open(brackets[:1])
	contents()
	p.close(brackets[1:])
	p.oneLine = before
}

// Dump writes the part of the file at a path as JSON, or the whole file when the path is "".
func (t *Tree) Dump(w io.Writer, path string) error {
	p := &printer{tree: t, out: bufio.NewWriterSize(w, 64<<10)}
	write := p.part(strings.TrimPrefix(path, "."))
	if write == nil {
		n, _, err := t.Find(path)
		if err != nil {
			return err
		}
		write = func() { p.node(n.Follow()) }
	}
	write()
	p.raw("\n")
	return p.out.Flush()
}

func (p *printer) node(n Node) {
	switch n.Form {
	case Link:
		p.link(n)
	case List:
		p.group("[]", n.Flat(), func() {
			for i := range n.Len() {
				p.next().node(n.Element(i))
			}
		})
	case Record:
		p.record(n)
	default:
		p.write(n.appendValue(p.out.AvailableBuffer()))
	}
}

func (p *printer) link(n Node) {
	link := n.Item.LinkAt(n.Offset)
	if link == nil {
		p.node(n.Follow())
		return
	}
	h := p.tree.homes[link.To]
	isShortText := link.To.Role == object.Text && link.Within == 0 && len(link.To.Data) <= maxRepeatedText
	if h != nil && (h.link == link || isShortText) {
		p.node(n.Follow())
		return
	}
	p.group("{}", true, func() {
		if h == nil {
			p.key("$section").number(link.To.Origin.Section - 1)
			p.key("$offset").number(link.To.Origin.Offset)
			return
		}
		p.key("$ref").number(h.id)
		p.key("$path").text(h.path)
		if link.Within != 0 {
			p.key("$within").number(link.Within)
		}
	})
}

func (p *printer) record(n Node) {
	whole := n.nesting == 0
	p.group("{}", !whole && n.Size <= rowBytes && !n.HasLinks(), func() {
		if whole {
			p.heading(n)
		}
		for m := range p.tree.Members(n) {
			p.key(m.Name).node(m)
		}
	})
}

// heading writes what is known of a whole item besides its members.
func (p *printer) heading(n Node) {
	p.key("$id").number(p.tree.homes[n.Item].id)
	if n.Type != nil {
		p.key("$class").text(n.Class())
	}
	p.key("$path").text(p.tree.homes[n.Item].path)
	if !n.described() {
		p.key("$size").number(n.Size)
	}
	// Below an unknown class of a packfile, nothing tells a string from an array.
	text := bytes.TrimRight(n.Data(), "\x00")
	isPlain := !bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	if n.Type == nil && len(text) > 1 && len(text) < n.Size && isPlain {
		p.key("$text").text(string(text))
	}
}
