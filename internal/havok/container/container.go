// Package container opens a whole file, whichever wrapper and container it has, as an object graph, and writes it back.
package container

import (
	"errors"
	"fmt"

	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/packfile"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// File is an open file. Exactly one of Tagfile and Packfile is set.
type File struct {
	Wrapper  wrapper.Wrapper
	Tagfile  *tagfile.File
	Packfile *packfile.File
	Graph    *object.Graph
	Version  string
}

// TypeSource supplies the class descriptions of a tagfile that has none of its own.
type TypeSource func(*tagfile.File, wrapper.Wrapper) (tagfile.Types, error)

// ErrCompendium is returned for a compendium, which holds no objects.
var ErrCompendium = errors.New("this is a type compendium, which holds class descriptions and no collision; pass it with --types when opening an .hkx")

// Open reads a file. The result shares data's memory, and edits to its graph write into it.
func Open(data []byte, source TypeSource) (*File, error) {
	kind, start := wrapper.Locate(data)
	switch kind {
	case wrapper.Compendium:
		return nil, ErrCompendium
	case wrapper.Tagfile:
		return openTagfile(data, start, source)
	case wrapper.Packfile:
		p, err := packfile.Read(data[start:])
		if err != nil {
			return nil, Damaged(err)
		}
		return &File{Wrapper: wrapper.Around(data, start, p.Size), Packfile: p, Graph: p.Graph, Version: p.Version}, nil
	}
	return nil, wrapper.Explain(data)
}

func openTagfile(data []byte, start int, source TypeSource) (*File, error) {
	t, err := tagfile.Parse(data[start:])
	if err != nil {
		return nil, Damaged(err)
	}
	f, types := &File{Wrapper: wrapper.Around(data, start, t.Size), Tagfile: t, Version: t.Version}, t.Types
	if t.NeedsCompendium() {
		if types, err = source(t, f.Wrapper); err != nil {
			return nil, err
		}
	}
	if err := t.Link(types); err != nil {
		return nil, Damaged(err)
	}
	f.Graph = t.Graph
	return f, nil
}

// Damaged adds the remedy to an error about a file's structure.
func Damaged(err error) error {
	return fmt.Errorf("damaged or cut short: %w; unpack it again, or go back to a copy from before it was edited", err)
}

// Kind returns the kind of container.
func (f *File) Kind() wrapper.Container {
	if f.Tagfile != nil {
		return wrapper.Tagfile
	}
	return wrapper.Packfile
}

// Bytes serialises the graph inside the file's wrapper.
func (f *File) Bytes() (data []byte, err error) {
	if f.Tagfile != nil {
		data, err = f.Tagfile.Bytes()
	} else {
		data, err = f.Packfile.Bytes()
	}
	if err != nil {
		return nil, err
	}
	return f.Wrapper.Wrap(data), nil
}
