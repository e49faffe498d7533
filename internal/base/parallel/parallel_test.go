package parallel_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/parallel"
)

func TestEveryNumberIsVisitedOnce(t *testing.T) {
	visits := make([]int, 1001)
	parallel.For(len(visits), func(i int) { visits[i]++ })
	parallel.Ranges(len(visits), 10, func(start, end int) {
		for i := start; i < end; i++ {
			visits[i]++
		}
	})
	if slices.Min(visits) != 2 || slices.Max(visits) != 2 {
		t.Errorf("visits range from %d to %d", slices.Min(visits), slices.Max(visits))
	}
}

func TestEveryTaskIsRun(t *testing.T) {
	var first, second int
	parallel.All(func() { first++ }, func() { second++ })
	if first != 1 || second != 1 {
		t.Errorf("they ran %d and %d times", first, second)
	}
}

func TestAnErrorOrACancellationEndsEndlessWork(t *testing.T) {
	endless := func(yield func(int) bool) {
		for i := 0; yield(i); i++ {
			continue
		}
	}
	failure := errors.New("failure")
	if err := parallel.Each(t.Context(), 3, endless, func(int) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := parallel.Each(ctx, 3, endless, func(int) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "boom" {
			t.Errorf("recovered %v", got)
		}
	}()
	parallel.For(4, func(int) { panic("boom") })
}
