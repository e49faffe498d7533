package document

import (
	"path"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/input"
)

// CoverExtension is that of the file beside a collision file that very likely says where people can take cover.
const CoverExtension = ".ci"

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
