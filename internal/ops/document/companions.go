package document

import (
	"fmt"
	"path"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
)

// CoverExtension is that of the file beside a collision file that very likely says where people can take cover.
const CoverExtension = ".ci"

// ModelExtension is that of the render model beside a collision file.
const ModelExtension = ".xbg"

// RenumberingWarnings says what, outside the file, may count on its shapes as they were before some were added or removed.
func (d *Document) RenumberingWarnings() []string {
	var warnings []string
	if cover, found := d.Companion(CoverExtension); found {
		warnings = append(warnings, fmt.Sprintf("the number or order of its children changed, and %s, whose contents are unknown, may no longer match; it very likely says where people take cover", cover.Path))
	}
	// Only what stands still is merged into a batch.
	if w := d.File.Wrapper; w.Game() == wrapper.WatchDogs && (w.Kind() == "static" || w.Kind() == "facade") {
		warnings = append(warnings, "shapes were added or removed, and the batches that place props in Watch Dogs may count on their number; if it misbehaves in the game, keep the number as it was")
	}
	return warnings
}

// Companion returns the file with the same name and another extension, in either letter case, if there is one.
func (d *Document) Companion(extension string) (companion input.File, found bool) {
	for _, candidate := range d.neighbours(extension) {
		if candidate.IsFile() {
			return candidate, true
		}
	}
	return input.File{}, false
}

func (d *Document) neighbours(extension string) []input.File {
	if strings.EqualFold(path.Ext(d.Source.Name), extension) {
		return nil
	}
	return []input.File{d.Source.WithExtension(extension), d.Source.WithExtension(strings.ToUpper(extension))}
}

// Inputs returns the files that belong to the document, where they exist: its own, its .ci and its compendium.
func (d *Document) Inputs() []input.File {
	inputs := append(d.neighbours(CoverExtension), d.Source)
	if d.Types.Source == CompendiumTypes {
		inputs = append(inputs, d.Types.Compendium)
	}
	return inputs
}

// OpenAnother opens a file, and looks for its compendium as for this one's.
func (d *Document) OpenAnother(source input.File) (*Document, error) { return Open(source, d.finder) }
