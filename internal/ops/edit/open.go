package edit

import (
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Model is a model and the name by which errors call it.
type Model struct {
	*scene.Model
	Path string
}

// Source is what collision is built from: a model, or else another collision file.
type Source struct {
	Model Model
	File  *document.Document
}
