package fields

import (
	"slices"

	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// FormatVersion is raised when a dump changes in a way that could break a script. Adding a key doesn't raise it.
const FormatVersion = 1

// parts names the top level of a dump, in order.
var parts = []string{"formatVersion", "wrapper", "container", rootName, "others", "stray"}

// part returns the function that writes a part of the top level, or the whole for "". It is nil for any other name.
func (p *printer) part(name string) func() {
	return map[string]func(){
		"": func() {
			p.group("{}", false, func() {
				for _, name := range parts {
					p.key(name).part(name)()
				}
			})
		},
		"formatVersion": func() { p.number(FormatVersion) },
		"wrapper":       func() { p.group("{}", false, p.wrapper) },
		"container":     func() { p.group("{}", false, p.container) },
		rootName:        func() { p.node(p.tree.Root()) },
		"others":        func() { p.group("[]", false, p.unlinked) },
		"stray":         func() { p.group("[]", false, p.stray) },
	}[name]
}

func (p *printer) wrapper() {
	w := p.tree.file.Wrapper
	p.key("name").text(w.Name())
	if w.Game() != "" {
		p.key("game").text(w.Game())
		p.key("kind").text(w.Kind())
		p.key("compendium").number(w.CompendiumID())
	}
	p.key("header").write(Hex(w.Before))
	p.key("trailer").write(Hex(w.After))
}

func (p *printer) container() {
	p.key("kind").text(string(p.tree.file.Kind()))
	p.key("havokVersion").text(p.tree.file.Version)
	p.key("byteOrder").text(ByteOrder(p.tree.file))
	if f := p.tree.file.Packfile; f != nil {
		p.key("fileVersion").number(f.FileVersion)
		p.key("pointerSize").number(f.Rules.PointerSize)
		return
	}
	f := p.tree.file.Tagfile
	if f.NeedsCompendium() {
		p.key("compendiumSignature").write(Hex(f.Signature[:]))
	}
	p.key("unknownChunks").group("[]", false, func() {
		for _, c := range UnknownChunks(p.tree.file) {
			p.next().group("{}", true, func() {
				p.key("name").text(c.Name)
				p.key("bytes").write(Hex(c.Data))
			})
		}
	})
}

// ByteOrder returns little or big.
func ByteOrder(f *resource.File) string {
	if f.Graph.BigEndian {
		return "big"
	}
	return "little"
}

var knownChunks = []string{"SDKV", "DATA", "TYPE", "TCRF", "INDX", "ITEM", "PTCH",
	"TPTR", "TSTR", "TST1", "TNAM", "TNA1", "FSTR", "FST1", "TBOD", "TBDY", "THSH", "TPAD"}

// UnknownChunks returns the chunks of a tagfile that are kept without being read.
func UnknownChunks(f *resource.File) (unknown []tagfile.Chunk) {
	if f.Tagfile == nil {
		return nil
	}
	for _, c := range f.Tagfile.Chunks.Children {
		unknown = append(unknown, c)
		unknown = append(unknown, c.Children...)
	}
	return slices.DeleteFunc(unknown, func(c tagfile.Chunk) bool { return slices.Contains(knownChunks, c.Name) })
}

func (p *printer) unlinked() {
	for _, n := range p.tree.Unlinked() {
		p.next()
		if n.Form == Record {
			p.node(n)
			continue
		}
		p.group("{}", false, func() {
			p.key("$id").number(p.tree.homes[n.Item].id)
			p.key("$path").text(p.tree.homes[n.Item].path)
			p.key("$value").node(n)
		})
	}
}

// stray writes the bytes between items that are not zero.
func (p *printer) stray() {
	for _, it := range p.tree.items {
		tail := it.Origin.Tail
		if len(tail) > 0 && slices.Max(tail) != 0 {
			p.next().group("{}", true, func() {
				p.key("after").text(p.tree.homes[it].path)
				p.key("bytes").write(Hex(tail))
			})
		}
	}
}
