package hkxkit

import (
	"image"

	"github.com/hkxkit/hkxkit/internal/format/raster"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// Picture draws the collision, or else the skeleton, as an export to PNG does, in any size from 1 to 8192 pixels a side.
func (f *File) Picture(width, height int) image.Image {
	const mostPixels = 8192
	return raster.Draw(f.doc.Scene, min(max(width, 1), mostPixels), min(max(height, 1), mostPixels))
}

// Description names the file's game and container in a few words, such as "Watch Dogs 2, tagfile 20150100".
func (f *File) Description() string { return f.doc.Summary() }

// RenderModelPath returns the path of the model that [File.RenderModel] would read, without reading it.
// It is "" when there is none, or when the file is of a game whose models can't be read.
func (f *File) RenderModelPath() string {
	model, found := f.doc.Companion(document.ModelExtension)
	game := f.doc.Game()
	if !found || game != "" && game != wrapper.WatchDogs {
		return ""
	}
	return model.Path
}
