// Package rearrange holds the edits of whole objects that need no model: transforming a file, and removing its parts.
package rearrange

import (
	"context"

	"github.com/hkxkit/hkxkit/internal/havok/physics"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/edit"
)

// editCopy runs change on a copy of a document, and returns the verified result with what change says that it did.
func editCopy(ctx context.Context, d *document.Document, tolerance float64, change func(*physics.Editor) ([]edit.Change, error)) (*edit.Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := &edit.Result{}
	edited, warnings, err := d.Edit(func(draft *document.Document) (changed bool, err error) {
		editor := draft.World.Edit(draft.File.Version, tolerance)
		result.Changes, err = change(editor)
		if err != nil {
			return false, err
		}
		result.Warnings, err = editor.Finish()
		return true, err
	})
	if err != nil {
		return nil, err
	}
	result.Document = edited
	result.Warnings = append(result.Warnings, warnings...)
	return result, nil
}
