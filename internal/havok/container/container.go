// Package container reads either of Havok's containers as an object graph, and writes it back.
package container

import (
	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/packfile"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// Container is a tagfile or a packfile. Exactly one of the two is set.
type Container struct {
	Tagfile  *tagfile.File
	Packfile *packfile.File
	Graph    *object.Graph
	Version  string
	Size     int // in bytes, as it was read
}

// ReadPackfile reads the packfile at the start of data. The result shares data's memory, and edits to its graph write into it.
func ReadPackfile(data []byte) (Container, error) {
	p, err := packfile.Read(data)
	if err != nil {
		return Container{}, damaged(err)
	}
	return Container{Packfile: p, Graph: p.Graph, Version: p.Version, Size: p.Size}, nil
}

// ReadTagfile is ReadPackfile for a tagfile. FindTypes supplies the class descriptions of one that has none of its own.
func ReadTagfile(data []byte, findTypes func(*tagfile.File) (tagfile.Types, error)) (Container, error) {
	t, err := tagfile.Parse(data)
	if err != nil {
		return Container{}, damaged(err)
	}
	types := t.Types
	if t.NeedsCompendium() {
		types, err = findTypes(t)
		if err != nil {
			return Container{}, err
		}
	}
	if err := t.Link(types); err != nil {
		return Container{}, damaged(err)
	}
	return Container{Tagfile: t, Graph: t.Graph, Version: t.Version, Size: t.Size}, nil
}

// damaged adds the remedy to an error about a file's structure.
func damaged(err error) error {
	return fault.Errorf(fault.ErrDamaged, "damaged or cut short: %w; unpack it again, or go back to a copy from before it was edited", err)
}

// Bytes serialises the graph.
func (c Container) Bytes() ([]byte, error) {
	if c.Tagfile != nil {
		return c.Tagfile.Bytes()
	}
	return c.Packfile.Bytes()
}
