package archive

import (
	"bytes"
	"io"
	"io/fs"
	"time"
)

// node describes an entry, or without one a folder. It is an [fs.FileInfo] and an [fs.DirEntry].
type node struct {
	name  string
	entry Entry
}

func (n node) Name() string               { return n.name }
func (n node) IsDir() bool                { return n.entry.archive == nil }
func (n node) Type() fs.FileMode          { return n.Mode().Type() }
func (n node) Info() (fs.FileInfo, error) { return n, nil }
func (n node) Sys() any                   { return nil }

func (n node) Mode() fs.FileMode {
	if n.IsDir() {
		return fs.ModeDir | 0o555
	}
	return 0o444
}

func (n node) Size() int64 {
	if n.IsDir() {
		return 0
	}
	return int64(n.entry.record().Size)
}

func (n node) ModTime() time.Time {
	if n.IsDir() {
		return time.Time{}
	}
	return n.entry.archive.data.ModTime()
}

// Listed returns the entry behind an element of a listing, and false for a folder or a file on disk.
func Listed(listed fs.DirEntry) (Entry, bool) {
	n, ours := listed.(node)
	return n.entry, ours && !n.IsDir()
}

type openEntry struct {
	info     node
	unpacked *bytes.Reader
}

func (e *openEntry) Stat() (fs.FileInfo, error)                 { return e.info, nil }
func (e *openEntry) Close() error                               { return nil }
func (e *openEntry) Read(p []byte) (int, error)                 { return e.unpacked.Read(p) }
func (e *openEntry) ReadAt(p []byte, offset int64) (int, error) { return e.unpacked.ReadAt(p, offset) }
func (e *openEntry) Seek(offset int64, whence int) (int64, error) {
	return e.unpacked.Seek(offset, whence)
}

type openFolder struct {
	info   fs.FileInfo
	unread []fs.DirEntry
}

func (d *openFolder) Stat() (fs.FileInfo, error) { return d.info, nil }
func (d *openFolder) Close() error               { return nil }

func (d *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: d.info.Name(), Err: fs.ErrInvalid}
}

func (d *openFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(d.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(d.unread) {
		n = len(d.unread)
	}
	entries := d.unread[:n:n]
	d.unread = d.unread[n:]
	return entries, nil
}
