package bridge

import (
	"errors"
	"sync"
	"sync/atomic"
)

// handles holds the files and folders that Python refers to by number.
type handles struct {
	last atomic.Int64
	held sync.Map
}

func (h *handles) add(value any) int {
	handle := int(h.last.Add(1))
	h.held.Store(handle, value)
	return handle
}

func (h *handles) release(dropped []int) {
	for _, handle := range dropped {
		h.held.Delete(handle)
	}
}

func held[T any](c *call, handle int) (T, error) {
	value, _ := c.server.handles.held.Load(handle)
	typed, found := value.(T)
	if !found {
		return typed, errors.New("the file or folder is no longer open; open it again")
	}
	return typed, nil
}
