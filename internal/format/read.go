package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/format/gltf"
	"github.com/hkxkit/hkxkit/internal/format/obj"
	"github.com/hkxkit/hkxkit/internal/scene"
)

// ReadModel reads a model on its own axes, in whichever readable format its content is.
// It also returns the files that were read: the model, then its buffers, which must lie in its folder or below it.
// Errors name the file, and are of the kind fault.ErrBadModel.
func ReadModel(file input.File) (model *scene.Model, read []input.File, err error) {
	opened, size, err := file.Open()
	if errors.Is(err, input.ErrNotAFile) {
		err = fmt.Errorf("%s: %w; name an OBJ, GLB or glTF file", file.Path, input.ErrNotAFile)
	}
	if err != nil {
		return nil, nil, fault.Mark(fault.ErrBadModel, err)
	}
	defer opened.Close()

	folder := &modelFolder{dir: file.Dir()}
	model, err = readAny(opened, size, place{folder: folder, name: path.Base(file.Name)})
	if err != nil {
		return nil, nil, badModel(file.Path, err)
	}
	return model, append([]input.File{file}, folder.opened...), nil
}

// ParseModel is ReadModel for a model in memory, which can't refer to other files. The name is for errors.
func ParseModel(name string, data []byte) (*scene.Model, error) {
	model, err := readAny(bytes.NewReader(data), int64(len(data)), place{})
	if err != nil {
		return nil, badModel(name, err)
	}
	return model, nil
}

func badModel(name string, err error) error {
	return fault.Errorf(fault.ErrBadModel, "%s: %w", name, err)
}

// place is where a model lies. One in memory has none.
type place struct {
	folder fs.FS // holds what the model refers to
	name   string
}

func readAny(model io.Reader, size int64, at place) (*scene.Model, error) {
	if size > limit.ModelBytes {
		return nil, fault.Errorf(fault.ErrTooLarge, "the model is larger than %d MB; export only the collision", limit.ModelBytes>>20)
	}
	head, whole, err := peek(model, size)
	if err != nil {
		return nil, err
	}
	format, err := recognize(head)
	if err != nil {
		return nil, err
	}
	return format.read(whole, size, at)
}

// peek returns the start of a file, and a reader of all of it, which can seek if the file can.
func peek(file io.Reader, size int64) (head []byte, whole io.Reader, err error) {
	head = make([]byte, min(size, headBytes))
	if _, err := io.ReadFull(file, head); err != nil {
		return nil, nil, unreadable(err)
	}
	seeker, canSeek := file.(io.Seeker)
	if !canSeek {
		return head, io.MultiReader(bytes.NewReader(head), file), nil
	}
	if _, err := seeker.Seek(0, io.SeekStart); err != nil {
		return nil, nil, unreadable(err)
	}
	return head, file, nil
}

func unreadable(err error) error {
	return fmt.Errorf("can't be read: %w; check that you may read it, and that no other program holds it", fault.Cause(err))
}

// readWhole is for the formats that are parsed in memory.
func readWhole(model io.Reader, size int64) ([]byte, error) {
	data := make([]byte, size)
	if _, err := io.ReadFull(model, data); err != nil {
		return nil, unreadable(err)
	}
	return data, nil
}

func readGLTF(model io.Reader, size int64, at place) (*scene.Model, error) {
	data, err := readWhole(model, size)
	if err != nil {
		return nil, err
	}
	return gltf.Read(data, at.folder)
}

func readOBJ(model io.Reader, _ int64, _ place) (*scene.Model, error) { return obj.Read(model) }
