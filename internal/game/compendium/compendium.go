// Package compendium finds the file of class descriptions that most files of Watch Dogs 2 and Legion leave out.
package compendium

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

var errOtherFile = errors.New("not a type compendium")

// Read reads the compendium at a path. Of any other file it reads only the first bytes. The error doesn't name the path.
func Read(path string) (*tagfile.Compendium, error) {
	// Opening a pipe or a device can block, so ask first.
	info, err := os.Stat(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errOtherFile
	}
	start, err := locate(path)
	if err != nil {
		return nil, err
	}
	if info.Size() > limit.FileBytes {
		return nil, fmt.Errorf("too large for a type compendium, at %d bytes", info.Size())
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	c, err := tagfile.ParseCompendium(data[min(start, len(data)):])
	if err != nil {
		return nil, fmt.Errorf("a damaged type compendium: %w", err)
	}
	return c, nil
}

// locate returns the offset of the compendium in a regular file.
func locate(path string) (int, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, withoutPath(err)
	}
	defer file.Close()
	var head [wrapper.Reach]byte
	n, err := io.ReadFull(file, head[:])
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return 0, withoutPath(err)
	}
	kind, start := wrapper.Locate(head[:n])
	if kind != wrapper.Compendium {
		return 0, errOtherFile
	}
	return start, nil
}

func withoutPath(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// Missing returns the error for a file that can't be used without its compendium. The id is that of the file's header.
func Missing(id int) error {
	if id == 0 || id == wrapper.OwnTypes {
		return errors.New("needs the game's type compendium; unpack the files that have no name too (__UNKNOWN), or pass --types with the game's folder")
	}
	return fmt.Errorf(`needs type compendium %d; unpack generated\physics\%[1]d.hkc, or pass --types with its folder`, id)
}
