package edit

import (
	"context"

	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Repair rebuilds whatever breaks a rule, or everything, from the geometry that is there. It fails if a fault remains.
func Repair(ctx context.Context, d *document.Document, all bool, tolerance float64) (*Result, error) {
	result := &Result{}
	findings, _ := d.Verify()
	for _, f := range findings {
		// Writing the file again is all that can be done for these.
		if f.Subject == document.WholeFile {
			result.note(f.Subject, Rebuilt, f.Rule)
		}
	}
	err := editCopy(ctx, d, tolerance, result, func(editor *physics.Editor) (bool, error) {
		rebuilt, err := editor.Shapes.Repair(all)
		if err != nil {
			return false, err
		}
		for _, n := range rebuilt {
			result.note(n.Name(), Rebuilt, n.Scene.Class)
		}
		return len(result.Changes) > 0, finish(editor, result)
	})
	if err != nil {
		return nil, err
	}
	remaining, _ := result.Document.Verify()
	if len(remaining) > 0 {
		return nil, inFile(d.Path, unmendable(remaining[0]))
	}
	return result, nil
}

func unmendable(f scene.Finding) error {
	return refuse("this can't be mended, because nothing else in the file says what it should be: %s; go back to a copy from before it was damaged", f)
}
