package edit

import (
	"fmt"
	"io/fs"

	"github.com/hkxkit/hkxkit/internal/format/model"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Model is a model and the name by which errors call it.
type Model struct {
	*scene.Model
	Path string
}

// OpenModel reads an OBJ, GLB or glTF file.
func OpenModel(path string) (Model, error) {
	if batch.IsHavok(path) {
		return Model{}, fmt.Errorf("%s: this is a collision file, where a model should be; give the collision file first, or port it with hkx build", path)
	}
	m, err := model.Open(path)
	if _, unreadable := err.(*fs.PathError); unreadable { //nolint:errorlint // a wrapped one is about a buffer, and has its own words
		return Model{}, document.Unreadable(path, err)
	} else if err != nil {
		return Model{}, fmt.Errorf("%s: %w", path, err)
	}
	return Model{m, path}, nil
}

// Source is what collision is built from: a model, or else another collision file.
type Source struct {
	Model Model
	File  *document.Document
}

// OpenSource reads a model or, with open, a collision file, whichever the content is.
func OpenSource(path string, open func(path string) (*document.Document, error)) (source Source, err error) {
	if batch.IsHavok(path) {
		source.File, err = open(path)
	} else {
		source.Model, err = OpenModel(path)
	}
	return source, err
}
