package hkxkit

import (
	"image"

	"github.com/hkxkit/hkxkit/internal/format/raster"
)

// Picture draws the collision, or else the skeleton, as an export to PNG does, in any size from 1 to 8192 pixels a side.
func (f *File) Picture(width, height int) image.Image {
	const mostPixels = 8192
	return raster.Draw(f.doc.Scene, min(max(width, 1), mostPixels), min(max(height, 1), mostPixels))
}

// Description names the file's game and container in a few words, such as "Watch Dogs 2, tagfile 20150100".
func (f *File) Description() string { return f.doc.Summary() }
