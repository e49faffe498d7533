// Package archive reads an installed game, or one archive of it, as a file system.
package archive

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/lz4lw"
	"github.com/hkxkit/hkxkit/internal/game/xmem"
)

const repairRemedy = "have the game's launcher verify its files, or get the mod again"

// archive is a .fat and its .dat. It keeps neither open, so that a game can be updated while a viewer runs.
type archive struct {
	name      string // within the game's data folder, with slashes
	indexPath string
	dataPath  string
	index     *fat.Index
	indexSum  uint32
	data      fs.FileInfo // as it was when the index was read

	contents atomic.Pointer[[]Content] // by entry, once they are surveyed
}

// partner returns the path of the other file of a pair, in the letter case that it has on disk.
func partner(path, extension string) string {
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	if !isFile(stem+extension) && isFile(stem+strings.ToUpper(extension)) {
		return stem + strings.ToUpper(extension)
	}
	return stem + extension
}

func isFile(path string) bool { return input.OnDisk(path).IsFile() }

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// IsData reports whether the file of that name in a folder is the .dat of a pair.
func IsData(folder input.File, name string) bool {
	if !hasExtension(name, ".dat") {
		return false
	}
	data := folder.Join(name)
	return data.WithExtension(".fat").IsFile() || data.WithExtension(".FAT").IsFile()
}

func openArchive(name, indexPath string) (*archive, error) {
	data, err := input.OnDisk(indexPath).Read(limit.FileBytes)
	if err != nil {
		return nil, err
	}
	a := &archive{name: name, indexPath: indexPath, dataPath: partner(indexPath, ".dat"), indexSum: crc32.ChecksumIEEE(data)}
	a.index, err = fat.Parse(data)
	if err != nil {
		return nil, fault.Errorf(fault.ErrDamaged, "%s: %w; %s", indexPath, err, repairRemedy)
	}
	if len(a.index.Entries) == 0 {
		return a, nil
	}
	a.data, err = os.Stat(a.dataPath)
	if err != nil || !a.data.Mode().IsRegular() {
		return nil, fault.Errorf(fault.ErrDamaged, "%s: this is only an index, and %s, which holds its files, is missing; keep the two together",
			indexPath, filepath.Base(a.dataPath))
	}
	return a, nil
}

var errChanged = errors.New("has changed since its index was read, so open the game again")

// openData opens the .dat, provided that it is still the one that the index describes.
func (a *archive) openData() (*os.File, error) {
	file, err := os.Open(a.dataPath)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", a.dataPath, fault.Cause(err))
	}
	now, err := file.Stat()
	if err != nil || now.Size() != a.data.Size() || !now.ModTime().Equal(a.data.ModTime()) {
		file.Close()
		return nil, fault.Errorf(fault.ErrRefused, "%s %w", a.dataPath, errChanged)
	}
	return file, nil
}

// check refuses an entry for what the index alone shows.
func (a *archive) check(entry fat.Entry) error {
	size := uint64(a.data.Size())
	switch {
	case entry.Scheme != fat.Stored && entry.Scheme != fat.XMem && entry.Scheme != fat.LZ4LW:
		return fault.Errorf(fault.ErrRefused, "%s has it compressed with %s, which hkxkit can't decode; unpack it with another tool", a.name, entry.Scheme)
	case entry.Offset > size || uint64(entry.StoredSize) > size-entry.Offset:
		return a.damaged(fmt.Errorf("it lies past the end of %s", filepath.Base(a.dataPath)))
	case entry.Size > limit.ModelBytes:
		return a.damaged(fmt.Errorf("it claims %d MB", entry.Size>>20))
	}
	return nil
}

func (a *archive) damaged(cause error) error {
	return fault.Errorf(fault.ErrDamaged, "its entry in %s is damaged: %w; %s", a.name, cause, repairRemedy)
}

// unpack returns an entry's first n bytes, from no more than storedBytes of the .dat.
func (a *archive) unpack(data io.ReaderAt, entry fat.Entry, n, storedBytes int) ([]byte, error) {
	if err := a.check(entry); err != nil {
		return nil, err
	}
	size := int(entry.Size)
	n = min(n, size)
	if entry.Scheme == fat.Stored || size == 0 {
		storedBytes = n
	}
	stored := make([]byte, min(storedBytes, int(entry.StoredSize)))
	if _, err := data.ReadAt(stored, int64(entry.Offset)); err != nil {
		return nil, fmt.Errorf("%s: %w", a.dataPath, fault.Cause(err))
	}
	var unpacked []byte
	var err error
	switch {
	case entry.Scheme == fat.Stored || size == 0:
		unpacked = stored
	case entry.Scheme == fat.XMem:
		unpacked, err = xmem.DecodeStart(stored, size, n)
	default:
		unpacked, err = lz4lw.DecodeStart(stored, int(entry.StoredSize), size, n)
	}
	if err != nil {
		return nil, a.damaged(err)
	}
	return unpacked, nil
}

// start returns an entry's first n bytes. It reads a little, and more only if that turns out too little.
func (a *archive) start(data io.ReaderAt, entry fat.Entry, n int) ([]byte, error) {
	for storedBytes := 4 * n; ; storedBytes *= 32 {
		head, err := a.unpack(data, entry, n, storedBytes)
		if !errors.Is(err, fault.ErrDamaged) || storedBytes >= int(entry.StoredSize) {
			return head, err
		}
	}
}
