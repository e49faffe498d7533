package object

import "fmt"

type failure struct{ error }

// Fail abandons the work in hand, up to the nearest Try.
func Fail(format string, args ...any) { panic(failure{error: fmt.Errorf(format, args...)}) }

// Try runs work and returns the error of its Fail, if any. It is the only place that catches one, and other panics go on.
func Try(work func()) (err error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case failure:
			err = caught.error
		default:
			panic(caught)
		}
	}()
	work()
	return nil
}

// TryFor is Try for work that has a result.
func TryFor[T any](work func() T) (result T, err error) {
	err = Try(func() { result = work() })
	return result, err
}
