package bridge

import (
	"bytes"

	"github.com/hkxkit/hkxkit"
)

// openFile is a file that Python holds, and the opener for the models and sources that it is given by path.
type openFile struct {
	file   *hkxkit.File
	opener *hkxkit.Opener
}

type fileReply struct {
	Handle   int
	Path     string
	Warnings []string
	Report   *hkxkit.Report // of the edit that made it
}

func (c *call) hold(f *hkxkit.File, opener *hkxkit.Opener) fileReply {
	return fileReply{Handle: c.server.handles.add(&openFile{file: f, opener: opener}), Path: f.Path(), Warnings: f.Warnings()}
}

type openArguments struct {
	Path    string
	Options hkxkit.OpenOptions
}

// open reads the file at a path or, when a blob comes along, that blob.
func open(c *call, a openArguments) (any, error) {
	opener, err := c.server.openers.get(a.Options)
	if err != nil {
		return nil, err
	}
	var f *hkxkit.File
	if len(c.received) > 0 {
		f, err = opener.Parse(a.Path, c.received[0])
	} else {
		f, err = opener.Open(a.Path)
	}
	if err != nil {
		c.server.openers.forget()
		return nil, err
	}
	return c.hold(f, opener), nil
}

func openModel(c *call, a openArguments) (any, error) {
	opener, err := c.server.openers.get(a.Options)
	if err != nil {
		return nil, err
	}
	read, err := opener.OpenModel(a.Path)
	if err != nil {
		return nil, err
	}
	return c.sendModel(read), nil
}

func outline(_ *call, f *openFile, _ none) (any, error) {
	return struct {
		hkxkit.Scene
		Variables []hkxkit.Variable
	}{f.file.Outline(), f.file.Variables()}, nil
}

func model(c *call, f *openFile, _ none) (any, error) { return c.sendModel(f.file.Model()), nil }

func fileBytes(c *call, f *openFile, _ none) (any, error) { return c.attach(f.file.Bytes()), nil }

func info(_ *call, f *openFile, _ none) (any, error) { return asJSON(f.file.Info()) }

func dump(c *call, f *openFile, a struct{ Path string }) (any, error) {
	var text bytes.Buffer
	if err := f.file.Dump(&text, a.Path); err != nil {
		return nil, err
	}
	return c.attach(text.Bytes()), nil
}

func diff(c *call, f *openFile, a struct{ Other int }) (any, error) {
	other, err := held[*openFile](c, a.Other)
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, difference := range f.file.Diff(other.file) {
		lines = append(lines, difference.String())
	}
	return lines, nil
}

func verify(_ *call, f *openFile, _ none) (any, error) {
	var result struct {
		Findings []hkxkit.Finding
		Warnings []string
	}
	result.Findings, result.Warnings = f.file.Verify()
	return result, nil
}

type saveArguments struct {
	Path    string
	Options hkxkit.SaveOptions
}

func save(_ *call, f *openFile, a saveArguments) (any, error) {
	reply := written{Outputs: f.file.SavePaths(a.Path), Warnings: f.file.SaveWarnings(a.Path)}
	return reply, f.file.Save(a.Path, a.Options)
}
