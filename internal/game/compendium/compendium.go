// Package compendium finds the file of class descriptions that most files of Watch Dogs 2 and Legion leave out.
package compendium

import (
	"fmt"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/game/loose"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// Read reads a compendium. Of any other file it reads only the first bytes. Its errors name the file.
func Read(file input.File) (*tagfile.Compendium, error) {
	if err := recognize(file); err != nil {
		return nil, err
	}
	data, err := file.Read(limit.FileBytes)
	if err != nil {
		return nil, err
	}
	data, _, err = loose.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	_, start := wrapper.Locate(data)
	c, err := tagfile.ParseCompendium(data[start:])
	if err != nil {
		return nil, fault.Errorf(fault.ErrDamaged, "%s: a damaged type compendium: %w; unpack it again", file.Path, err)
	}
	return c, nil
}

// Check returns an error unless the file is a compendium, a collision file that may lend a class, or a folder that may hold either.
func Check(file input.File) error {
	if file.IsFolder() {
		return nil
	}
	head, err := file.Head(wrapper.Reach)
	if err != nil {
		return err
	}
	if kind, _ := wrapper.Locate(head); kind == wrapper.Tagfile || kind == wrapper.Packfile {
		return nil
	}
	_, err = Read(file)
	return err
}

// recognize returns an error unless a file begins as a compendium does.
func recognize(file input.File) error {
	head, err := file.Head(loose.Reach)
	if err != nil {
		return err
	}
	start, _ := loose.Start(head)
	if kind, _ := wrapper.Locate(start); kind != wrapper.Compendium {
		return fault.Errorf(fault.ErrNoCompendium, "%s: not a type compendium; give the game's .hkc file, or a folder that holds it", file.Path)
	}
	return nil
}

// Missing returns the error for a file that can't be used without its compendium. The id is that of the file's header.
func Missing(id int) error {
	need := fmt.Sprintf(`type compendium %d; unpack generated\physics\%[1]d.hkc, or pass the option Types with its folder or the game's`, id)
	if id == 0 || id == wrapper.OwnTypes {
		need = "the game's type compendium; unpack the files that have no name too (__UNKNOWN), or pass the option Types with the game's folder"
	}
	return fault.Errorf(fault.ErrNoCompendium, "needs %s", need)
}
