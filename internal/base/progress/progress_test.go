package progress_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/progress"
)

func TestWorkNeedsNoListener(t *testing.T) {
	progress.Report(t.Context(), "files", 1, 2)
	if progress.Wanted(t.Context()) {
		t.Error("nobody listens, and progress is wanted")
	}
}

func TestAListenerHearsOneReportAtATime(t *testing.T) {
	const workers, steps = 8, 1000
	var listening atomic.Int32
	heard := 0
	ctx := progress.With(t.Context(), func(stage string, _, total int) {
		if listening.Add(1) > 1 || stage != "files" || total != steps {
			t.Errorf("heard of %d %s, with %d calls under way", total, stage, listening.Load())
		}
		heard++
		listening.Add(-1)
	})
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for done := range steps {
				progress.Report(ctx, "files", done, steps)
			}
		})
	}
	group.Wait()
	if heard != workers*steps || !progress.Wanted(ctx) {
		t.Errorf("heard %d reports", heard)
	}
}
