package viewer

import (
	"os"
	"sync"

	"github.com/hkxkit/hkxkit"
)

// reader opens places through the library. It remembers compendiums and archives, so the server makes a new one to notice others.
type reader struct {
	opener *hkxkit.Opener

	mutex   sync.Mutex
	folders map[*root]*hkxkit.Folder
}

func newReader(options hkxkit.OpenOptions) (*reader, error) {
	opener, err := hkxkit.NewOpener(options)
	if err != nil {
		return nil, err
	}
	return &reader{opener: opener, folders: map[*root]*hkxkit.Folder{}}, nil
}

func (r *reader) folder(of *root) (*hkxkit.Folder, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	// A game is opened each time, which costs little until one of its archives changes.
	if kept := r.folders[of]; kept != nil && kept.Game() == "" {
		return kept, nil
	}
	folder, err := r.opener.OpenFolder(of.path)
	if err != nil {
		return nil, err
	}
	r.folders[of] = folder
	return folder, nil
}

// isGone is false for a game whose archives are there and can't be read, since that has an error of its own.
func (r *reader) isGone(folder *root) bool {
	_, err := os.Stat(folder.path)
	return folder.isFolder && err != nil && r.opener.Identify(folder.path) == hkxkit.ContentNone
}

func (r *reader) open(p place) (*hkxkit.File, error) {
	file, err := r.openUnexplained(p)
	if err != nil {
		return nil, p.explain(err, r.isGone(p.root))
	}
	return file, nil
}

func (r *reader) openUnexplained(p place) (*hkxkit.File, error) {
	if !p.root.isFolder {
		return r.opener.Open(p.root.path)
	}
	folder, err := r.folder(p.root)
	if err != nil {
		return nil, err
	}
	return folder.Open(p.name)
}

// stamp returns text that changes when the file does, or when what is wrong with it does.
func (r *reader) stamp(p place) string {
	stamp := r.stampOfPath(p.path())
	if stamp == missing && r.isGone(p.root) {
		return "folder " + missing
	}
	return stamp
}

const missing = "missing"

func (r *reader) stampOfPath(path string) string {
	stamp := r.opener.Stamp(path)
	if stamp == "" {
		return missing
	}
	return stamp
}
