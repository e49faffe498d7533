// Package model opens OBJ, glTF and GLB files, which it tells apart by content.
package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/format/obj"
	"github.com/hkxkit/hkxkit/internal/scene"
)

var errTooLarge = fmt.Errorf("the model is larger than %d MB; export only the collision", limit.ModelBytes>>20)

// Open reads a model, on its own axes. A glTF's buffers must lie in the model's folder or below it, links resolved.
// Errors leave the path to the caller, but for those of the file system.
func Open(path string) (*scene.Model, error) {
	f, err := open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if f.format == objFormat {
		return obj.Read(f)
	}
	data, err := f.readAll()
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return gltf.Read(data, root.FS())
}

// Parse reads a model from memory, on its own axes. A glTF must have its buffers embedded.
func Parse(data []byte) (*scene.Model, error) {
	if len(data) > limit.ModelBytes {
		return nil, errTooLarge
	}
	format, err := recognize(data[:min(len(data), headBytes)])
	if err != nil {
		return nil, err
	}
	if format == objFormat {
		return obj.Read(bytes.NewReader(data))
	}
	return gltf.Read(data, nil)
}

// Inputs returns the files that Open may read: the model, then the external buffers that it names.
func Inputs(path string) []string {
	inputs := []string{path}
	f, err := open(path)
	if err != nil {
		return inputs
	}
	defer f.Close()
	if f.format == objFormat {
		return inputs
	}
	data, _ := f.readAll() // a model that can't be read names nothing
	for _, name := range gltf.Buffers(data) {
		inputs = append(inputs, filepath.Join(filepath.Dir(path), filepath.FromSlash(name)))
	}
	return inputs
}

// file is a model of a known format and an allowed size.
type file struct {
	*os.File
	format format
	size   int64
}

func open(path string) (*file, error) {
	info, err := os.Stat(path) // before opening, which would wait on a pipe
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("this is a folder or a device; name an OBJ, GLB or glTF file")
	case info.Size() > limit.ModelBytes:
		return nil, errTooLarge
	}
	f := &file{size: info.Size()}
	if f.File, err = os.Open(path); err != nil {
		return nil, err
	}
	head := make([]byte, min(f.size, headBytes))
	if _, err = f.ReadAt(head, 0); err == nil {
		f.format, err = recognize(head)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *file) readAll() ([]byte, error) {
	data := make([]byte, f.size)
	_, err := io.ReadFull(f, data)
	return data, err
}
