package playback

import (
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// Neighbours remembers the skeletons in each folder, since a folder can hold thousands of clips.
// The zero value is ready, and safe for concurrent use.
type Neighbours struct {
	searches sync.Map // from search to func() []candidate
}

// A folder is searched in two parts, since the first is short and nearly always enough.
type part int

const (
	likelyFiles part = iota // those whose names say "skeleton"
	otherFiles
)

type search struct {
	folder    string // as the user calls it
	name      string // in its file system
	extension string
	part      part
}

// skeletons returns those in one part of the files beside a document that have its extension, or .hkx.
func (n *Neighbours) skeletons(d *document.Document, p part) []candidate {
	key := search{folder: d.Source.Dir().Path, name: d.Source.Dir().Name, extension: path.Ext(d.Source.Name), part: p}
	found, _ := n.searches.LoadOrStore(key, sync.OnceValue(func() []candidate { return key.run(d) }))
	return found.(func() []candidate)()
}

func (s search) run(d *document.Document) []candidate {
	folder := d.Source.Dir()
	// A folder or a neighbour that can't be read holds no skeleton, and the user is told when none is found.
	entries, _ := fs.ReadDir(folder.FS, folder.Name)
	var candidates []candidate
	for _, entry := range entries {
		if !s.covers(entry.Name()) {
			continue
		}
		if neighbour, err := d.OpenAnother(folder.Join(entry.Name())); err == nil {
			candidates = append(candidates, candidatesIn(neighbour)...)
		}
	}
	return candidates
}

func (s search) covers(name string) bool {
	extension := path.Ext(name)
	likely := strings.Contains(strings.ToLower(name), "skel")
	return likely == (s.part == likelyFiles) && (strings.EqualFold(extension, ".hkx") || strings.EqualFold(extension, s.extension))
}
