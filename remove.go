package hkxkit

import (
	"context"

	"github.com/hkxkit/hkxkit/internal/ops/rearrange"
)

// Remove takes out shapes, groups of shapes, bodies and joints. A body takes its shapes and joints with it.
//
// A name is one that the [Scene] gives, such as body_1_door, or just body_1, or a body's or a joint's own name. It can hold
// * and ?. One that matches nothing gives [ErrNoMatch], and removing what one of the game's own classes links to [ErrRefused].
func (f *File) Remove(names ...string) (*File, Report, error) {
	return f.edited(rearrange.Remove(context.Background(), f.doc, names))
}
