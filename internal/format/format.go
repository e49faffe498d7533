// Package format is the one table of formats. Export, import, the viewer and the help text all read it,
// so a new format is a row here and a package of its own.
package format

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/game/xbg"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// Format is one row of the table.
type Format struct {
	Name      string // in lower case, as users give it: "glb"
	Extension string // with its dot
	Title     string // for people: "Wavefront OBJ"
	MediaType string
	Animated  bool // it shows clips

	// A writable format has check and write.
	check     func(source Source) error
	write     func(source Source, path string, options Options) ([]output.File, error)
	companion func(path string) string // names a second file that is written, if there is one

	// A readable format has recognize and read.
	recognize func(head []byte) bool
	read      func(model io.Reader, size int64, at place) (*scene.Model, error)
}

var table = []Format{
	{
		Name: "glb", Extension: ".glb", Title: "glTF binary", MediaType: "model/gltf-binary",
		check: needShapesBonesOrClips, write: writeGLB, Animated: true,
		recognize: isGLB, read: readGLTF,
	},
	{
		Name: "gltf", Extension: ".gltf", Title: "glTF", MediaType: "model/gltf+json",
		recognize: isJSON, read: readGLTF,
	},
	{
		Name: "obj", Extension: ".obj", Title: "Wavefront OBJ", MediaType: "model/obj",
		check: needShapes, write: writeOBJ, companion: materialsPath,
		recognize: isOBJ, read: readOBJ,
	},
	{
		Name: "xbg", Extension: ".xbg", Title: "Watch Dogs render model", MediaType: "application/octet-stream",
		recognize: xbg.Is, read: readXBG,
	},
	{
		Name: "png", Extension: ".png", Title: "PNG picture", MediaType: "image/png",
		check: needShapesOrBones, write: writePNG,
	},
	{
		Name: "xml", Extension: ".xml", Title: "Havok XML", MediaType: "application/xml",
		check: needKnownPackfile, write: writeXML,
	},
}

// Writable returns the formats that a file can be exported as. The first is the default.
func Writable() []Format {
	return slices.DeleteFunc(slices.Clone(table), func(f Format) bool { return !f.CanWrite() })
}

// Readable returns the formats that a model can be read from.
func Readable() []Format {
	return slices.DeleteFunc(slices.Clone(table), func(f Format) bool { return !f.CanRead() })
}

// CanWrite reports whether a file can be exported in this format.
func (f Format) CanWrite() bool { return f.write != nil }

// CanRead reports whether a model can be read from this format.
func (f Format) CanRead() bool { return f.read != nil }

// ByName returns the format of a name in any letter case, be it writable or only readable.
func ByName(name string) (Format, bool) {
	return first(table, func(f Format) bool { return strings.EqualFold(f.Name, name) })
}

// OfPath returns the writable format that a path's extension names, in any letter case.
func OfPath(path string) (Format, bool) {
	return first(table, func(f Format) bool { return f.CanWrite() && strings.EqualFold(f.Extension, filepath.Ext(path)) })
}

func first(formats []Format, matches func(Format) bool) (Format, bool) {
	i := slices.IndexFunc(formats, matches)
	if i < 0 {
		return Format{}, false
	}
	return formats[i], true
}

// Names lists the formats' names for a message or the help: "glb, obj or png".
func Names(formats []Format) string {
	return choices(formats, func(f Format) string { return f.Name })
}

// Extensions lists the formats' extensions for a message or the help: ".glb, .obj or .png".
func Extensions(formats []Format) string {
	return choices(formats, func(f Format) string { return f.Extension })
}

func choices(formats []Format, word func(Format) string) string {
	var text strings.Builder
	for i, f := range formats {
		switch i {
		case 0:
		case len(formats) - 1:
			text.WriteString(" or ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(word(f))
	}
	return text.String()
}
