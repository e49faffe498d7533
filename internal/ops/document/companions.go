package document

import (
	"fmt"
	"path"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
)

// CoverExtension is that of the file beside a collision file that very likely says where people can take cover.
const CoverExtension = ".ci"

// ModelExtension is that of the render model beside a collision file.
const ModelExtension = ".xbg"

// CoverWarnings says that the file's .ci, if it has one, may count on its shapes as they were before some were added or removed.
func (d *Document) CoverWarnings() []string {
	cover, found := d.Companion(CoverExtension)
	if !found {
		return nil
	}
	return []string{fmt.Sprintf("the number or order of its children changed, and %s, whose contents are unknown, may no longer match; it is very likely cover data", cover.Path)}
}

// BatchNotes speaks up when an edit gave a Watch Dogs 1 prop another number of shapes.
// A batch of that game keeps where each prop's shapes start in one merged compound.
func (d *Document) BatchNotes(edited *Document) []string {
	kind := d.File.Wrapper.Kind()
	isProp := kind != "vehicle" && kind != "ragdoll"
	was := len(d.Scene.Shapes)
	is := len(edited.Scene.Shapes)
	if d.Game() != wrapper.WatchDogs || !isProp || was == is {
		return nil
	}
	return []string{fmt.Sprintf("It had %s and has %d. The batches in which Watch Dogs places a prop may count on that number, so if the game misbehaves near it, keep to %d.",
		words.Count(was, "shape"), is, was)}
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
