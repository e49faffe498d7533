package output

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"sync"
)

// A draft is an output under a temporary name, beside its place.
var (
	unfinished sync.Map     // the paths of the drafts
	creating   sync.RWMutex // Abandon holds it for ever, so that no draft begins behind its back
)

func writeDraft(f File, waitForDisk bool) (string, error) {
	dir := filepath.Dir(f.Path)
	path := filepath.Join(dir, ".hkx-"+strconv.FormatUint(rand.Uint64(), 36)+".part")
	out, err := createDraft(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return "", err
		}
		out, err = createDraft(path)
	}
	if err != nil {
		return "", err
	}
	if err := fill(out, f.Data, waitForDisk); err != nil {
		discard(path)
		return "", err
	}
	return path, nil
}

func createDraft(path string) (*os.File, error) {
	creating.RLock()
	defer creating.RUnlock()
	out, err := createNew(path)
	if err == nil {
		unfinished.Store(path, out)
	}
	return out, err
}

func createNew(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func fill(out *os.File, data []byte, waitForDisk bool) error {
	defer out.Close()
	if _, err := out.Write(data); err != nil {
		return err
	}
	if waitForDisk {
		if err := out.Sync(); err != nil {
			return err
		}
	}
	return out.Close()
}

func forget(draft string) { unfinished.Delete(draft) }

// discard removes the drafts that have not been published.
func discard(drafts ...string) {
	for _, path := range drafts {
		if out, found := unfinished.Load(path); found {
			// Windows can't remove an open file.
			out.(*os.File).Close()
			os.Remove(path)
			forget(path)
		}
	}
}

// Abandon removes every unfinished file, and blocks any later write. Call it just before ending the program early.
func Abandon() {
	creating.Lock()
	discardAll()
}

func discardAll() {
	for path := range unfinished.Range {
		discard(path.(string))
	}
}

// renameIfAbsent fails with fs.ErrExist rather than replace a file, even one that another program makes at this moment.
func renameIfAbsent(from, to string) error {
	err := os.Link(from, to)
	if err == nil {
		return os.Remove(from)
	}
	if errors.Is(err, fs.ErrExist) {
		return err
	}
	// FAT and some network drives have no hard links. There an empty file claims the name.
	claim, err := createNew(to)
	if err != nil {
		return err
	}
	claim.Close()
	if err := os.Rename(from, to); err != nil {
		os.Remove(to)
		return err
	}
	return nil
}
