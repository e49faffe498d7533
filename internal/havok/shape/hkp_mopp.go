package shape

import (
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/havok/object"
)

// mopp is a search program over its child. We read through it, and can't rebuild it.
type mopp struct{ decorator }

func (mopp) check(c *checker, _ object.Value) {
	c.unchecked("hkxkit can't read a MOPP's search program")
}

func (mopp) children(v object.Value) []child { return only(v.Get("child.childShape"), geom.Identity()) }
