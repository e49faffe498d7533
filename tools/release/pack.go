package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"
)

// A fixed date makes the same sources give the same archive.
var stamp = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// files holds contents by name, with slashes.
type files map[string][]byte

func (f files) add(folder string, more files) {
	for name, data := range more {
		f[path.Join(folder, name)] = data
	}
}

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func modeOf(name string) fs.FileMode {
	if path.Base(name) == "hkx" {
		return 0o755
	}
	return 0o644
}

func (f files) zip() ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range f.names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(modeOf(name))
		member, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := member.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}

func (f files) tarGzip() ([]byte, error) {
	var archive bytes.Buffer
	compressed := gzip.NewWriter(&archive)
	w := tar.NewWriter(compressed)
	for _, name := range f.names() {
		if err := w.WriteHeader(&tar.Header{Name: name, Size: int64(len(f[name])), Mode: int64(modeOf(name)), ModTime: stamp}); err != nil {
			return nil, err
		}
		if _, err := w.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), compressed.Close())
	return archive.Bytes(), err
}
