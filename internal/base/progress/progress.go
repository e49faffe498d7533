// Package progress carries news of long work to whoever began it.
package progress

import (
	"context"
	"sync"
)

// Listener hears that done of total steps of a stage are finished. Total is 0 when it is not known.
type Listener func(stage string, done, total int)

type key struct{}

// With returns a context whose work reports to the listener, one call at a time.
func With(ctx context.Context, listener Listener) context.Context {
	var calling sync.Mutex
	return context.WithValue(ctx, key{}, Listener(func(stage string, done, total int) {
		calling.Lock()
		defer calling.Unlock()
		listener(stage, done, total)
	}))
}

// Wanted reports whether anyone listens, for work that would have to count its steps first.
func Wanted(ctx context.Context) bool { return ctx.Value(key{}) != nil }

// Report tells the context's listener, if it has one. A stage is named in a word or two, such as "hulls".
func Report(ctx context.Context, stage string, done, total int) {
	if listener, listening := ctx.Value(key{}).(Listener); listening {
		listener(stage, done, total)
	}
}
