package viewer

import "sync"

// version is a file as it was at one moment.
type version struct {
	place place
	stamp string
}

// cache keeps what was worked out about the newest few versions of files.
type cache[T any] struct {
	limit int

	mutex  sync.Mutex
	values map[version]T
	order  []version
}

func (c *cache[T]) recall(key version) (T, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	value, kept := c.values[key]
	return value, kept
}

func (c *cache[T]) keep(key version, value T) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.values == nil {
		c.values = map[version]T{}
	}
	if _, kept := c.values[key]; !kept {
		c.order = append(c.order, key)
	}
	c.values[key] = value
	if len(c.order) > c.limit {
		delete(c.values, c.order[0])
		c.order = c.order[1:]
	}
}

func (c *cache[T]) clear() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.values = nil
	c.order = nil
}
