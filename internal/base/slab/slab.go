// Package slab passes the large slices of one file on to the next. In a folder of small files, clearing and collecting
// fresh memory would take longer than parsing.
package slab

import "sync"

// Pool keeps slices of one type. The zero value is ready to use.
type Pool[T any] struct{ spare sync.Pool }

// Loans lists what one owner has borrowed. An owner that never calls Return leaves its slices to the garbage collector.
type Loans []loan

type loan struct {
	pool  *sync.Pool
	slice any
}

// Make returns n zero elements, which are valid until the loans are returned.
func (p *Pool[T]) Make(loans *Loans, n int) []T {
	slice, _ := p.spare.Get().(*[]T)
	if slice == nil || cap(*slice) < n {
		slice = new(make([]T, n))
	} else {
		clear((*slice)[:n])
	}
	*loans = append(*loans, loan{&p.spare, slice})
	return (*slice)[:n:n]
}

// Return gives every slice back.
func (l *Loans) Return() {
	for _, loan := range *l {
		loan.pool.Put(loan.slice)
	}
	*l = nil
}
