// Package resource opens a whole file, which is a container inside whichever wrapper the game gave it, and writes it back.
package resource

import (
	"errors"

	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/container"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// File is a container and its wrapper.
type File struct {
	container.Container
	Wrapper wrapper.Wrapper
}

// TypeSource supplies the class descriptions of a tagfile that has none of its own.
type TypeSource func(*tagfile.File, wrapper.Wrapper) (tagfile.Types, error)

// ErrCompendium is returned for a compendium, which holds no objects.
var ErrCompendium = errors.New("this is a type compendium, which holds class descriptions and no collision; pass it with --types when opening an .hkx")

// Open reads a file. The result shares data's memory, and edits to its graph write into it.
func Open(data []byte, source TypeSource) (*File, error) {
	var inner container.Container
	var err error
	kind, start := wrapper.Locate(data)
	switch kind {
	case wrapper.Compendium:
		return nil, ErrCompendium
	case wrapper.Tagfile:
		inner, err = container.ReadTagfile(data[start:], func(t *tagfile.File) (tagfile.Types, error) {
			return source(t, wrapper.Around(data, start, t.Size))
		})
	case wrapper.Packfile:
		inner, err = container.ReadPackfile(data[start:])
	default:
		return nil, wrapper.Explain(data)
	}
	if err != nil {
		return nil, err
	}
	return &File{Container: inner, Wrapper: wrapper.Around(data, start, inner.Size)}, nil
}

// Kind returns the kind of container.
func (f *File) Kind() wrapper.Container {
	if f.Tagfile != nil {
		return wrapper.Tagfile
	}
	return wrapper.Packfile
}

// Bytes serialises the graph inside the file's wrapper.
func (f *File) Bytes() ([]byte, error) {
	data, err := f.Container.Bytes()
	if err != nil {
		return nil, err
	}
	return f.Wrapper.Wrap(data), nil
}
