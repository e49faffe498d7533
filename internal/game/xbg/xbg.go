// Package xbg reads the geometry of Watch Dogs' render models.
package xbg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/scene"
)

const magic = "MOEG"

// LevelsMagic begins the file that holds a model's finest levels of detail.
const LevelsMagic = "PIMG"

// LevelsEnding takes the place of .xbg in that file's name.
const LevelsEnding = ".high.xbgmip"

const otherTool = "convert it to glTF or OBJ with another tool"

type version struct{ major, minor uint16 }

var games = map[version]string{
	{major: 97, minor: 50}:  wrapper.WatchDogs,
	{major: 137, minor: 70}: wrapper.WatchDogs2,
	{major: 149, minor: 70}: wrapper.Legion,
}

// Is reports whether a file begins as a model of any of the games does.
func Is(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }

func versionOf(head []byte) version {
	if !Is(head) || len(head) < 8 {
		return version{}
	}
	return version{major: binary.LittleEndian.Uint16(head[4:]), minor: binary.LittleEndian.Uint16(head[6:])}
}

// Game returns the game whose model a file begins as, or "".
func Game(head []byte) string { return games[versionOf(head)] }

// Read returns a model's finest level of detail, on the game's axes. A vehicle has an object for each bone.
// Levels returns the model's .xbgmip, and is called only if that holds a finer level. Its errors name that file.
func Read(data []byte, levels func() ([]byte, error)) (*scene.Model, error) {
	switch game := Game(data); game {
	case wrapper.WatchDogs:
	case "":
		stated := versionOf(data)
		return nil, fault.Errorf(fault.ErrRefused, "this .xbg has version %d.%d, and only Watch Dogs' 97.50 can be read; %s", stated.major, stated.minor, otherTool)
	default:
		return nil, fault.Errorf(fault.ErrRefused, "this is a model of %s, whose format is too little known to be read; %s", game, otherTool)
	}
	file, err := parse(data)
	if err != nil {
		return nil, unlike(err)
	}
	if file.streamed == 0 {
		return file.model(0, file.buffers)
	}
	streamed, err := levels()
	if errors.Is(err, fs.ErrNotExist) {
		return file.coarseModel()
	}
	if err != nil {
		return nil, err
	}
	buffers, err := parseLevels(streamed)
	if err != nil {
		return nil, unlike(fmt.Errorf("in its %s, %w", LevelsEnding, err))
	}
	model, err := file.model(0, buffers)
	if err != nil {
		return nil, fmt.Errorf("with its %s: %w", LevelsEnding, err)
	}
	return model, nil
}

func (f *file) coarseModel() (*scene.Model, error) {
	if len(f.buffers) == 0 {
		return nil, fmt.Errorf("all of its geometry is in its %s, which is missing; put that beside it", LevelsEnding)
	}
	model, err := f.model(f.streamed, f.buffers)
	if err != nil {
		return nil, err
	}
	model.Warnings = append(model.Warnings, fmt.Sprintf("its %s is not beside it, so the coarser level of detail %d was read instead of level 0", LevelsEnding, f.streamed))
	return model, nil
}

// unlike completes the error for a file that departs from the format as we know it.
func unlike(cause error) error {
	return fault.Errorf(fault.ErrDamaged, "%w; the model is damaged, or unlike those that are known, so unpack it again or %s", cause, otherTool)
}
