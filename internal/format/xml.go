package format

import (
	"errors"

	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/havok/packxml"
)

func needKnownPackfile(source Source) error {
	if source.Packfile == nil {
		return errors.New("only a packfile, of Havok 2014 or before, can be written as Havok's XML, and this is a tagfile; hkx dump shows all that it holds")
	}
	return packxml.Check(source.Packfile)
}

func writeXML(source Source, path string, _ Options) ([]output.File, error) {
	text, err := packxml.Write(source.Packfile)
	if err != nil {
		return nil, err
	}
	return []output.File{{Path: path, Data: text}}, nil
}
