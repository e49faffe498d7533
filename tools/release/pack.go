package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"maps"
	"slices"
	"time"
)

// A fixed date makes the same sources give the same archive.
var stamp = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// pack returns the name and the bytes of an archive that holds the files in one folder.
func pack(folder string, p platform, files map[string][]byte) (string, []byte, error) {
	var archive bytes.Buffer
	var create func(name string) (io.Writer, error)
	var finish func() error
	extension := ".tar.gz"
	if p.os == "windows" {
		w := zip.NewWriter(&archive)
		extension, finish = ".zip", w.Close
		create = func(name string) (io.Writer, error) {
			return w.CreateHeader(&zip.FileHeader{Name: folder + "/" + name, Method: zip.Deflate, Modified: stamp})
		}
	} else {
		compressed := gzip.NewWriter(&archive)
		w := tar.NewWriter(compressed)
		finish = func() error { return errors.Join(w.Close(), compressed.Close()) }
		create = func(name string) (io.Writer, error) {
			header := &tar.Header{Name: folder + "/" + name, Size: int64(len(files[name])), Mode: 0o644, ModTime: stamp}
			if name == p.program() {
				header.Mode = 0o755
			}
			return w, w.WriteHeader(header)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := create(name)
		if err != nil {
			return "", nil, err
		}
		if _, err := w.Write(files[name]); err != nil {
			return "", nil, err
		}
	}
	err := finish()
	return folder + extension, archive.Bytes(), err
}
