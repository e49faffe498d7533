package viewer

import (
	"context"
	"crypto/rand"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hkxkit/hkxkit"
)

const (
	// leastRest is the shortest time between two scans.
	leastRest = 300 * time.Millisecond
	// restPerScanTime keeps the watching of a large folder to a small share of one core.
	restPerScanTime = 10
	// longestRest bounds how stale a list gets.
	longestRest = 15 * time.Second
)

// snapshot is the files at one moment. It never changes.
type snapshot struct {
	revision string // "" before the first scan has ended
	places   []place
	names    []string
	stamps   []string
	problems []string
}

// catalog knows which files there are. It scans the roots when it is asked, and not more often than their size allows.
type catalog struct {
	roots    []*root
	listings map[*root]hkxkit.Listing // only the scan under way uses them

	mutex    sync.Mutex
	latest   snapshot
	places   map[string]place // of every file that was ever listed, so that a page can watch for one to come back
	scanning chan struct{}    // closed when the scan under way ends; nil when there is none
	due      time.Time
	progress hkxkit.Progress
}

func newCatalog(roots []*root) *catalog {
	return &catalog{roots: roots, listings: map[*root]hkxkit.Listing{}, places: map[string]place{}}
}

// single reports whether there is one file and no list.
func (c *catalog) single() bool { return len(c.roots) == 1 && !c.roots[0].isFolder }

// nameOf returns what the page calls a place.
func (c *catalog) nameOf(p place) string {
	name := p.name
	if len(c.roots) > 1 || c.single() {
		name = path.Join(p.root.name, p.name)
	}
	return strings.ToValidUTF8(name, "\uFFFD") // as it will come back from JSON
}

// locate is the only way from a request to a file.
func (c *catalog) locate(name string) (place, bool) {
	if c.single() {
		return place{root: c.roots[0]}, true
	}
	c.mutex.Lock()
	p, listed := c.places[name]
	c.mutex.Unlock()
	// A link can have taken the file's place since it was listed.
	return p, listed && !p.leadsOutside()
}

func (c *catalog) snapshot() (snapshot, hkxkit.Progress) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.latest, c.progress
}

// refresh starts a scan if none is under way and one is due, or is wanted now. The channel is closed when no scan is left to wait for.
// A scan outlives the request that began it, so the context is the server's.
func (c *catalog) refresh(ctx context.Context, r *reader, now bool) <-chan struct{} {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.scanning != nil {
		return c.scanning
	}
	done := make(chan struct{})
	if !now && time.Now().Before(c.due) {
		close(done)
		return done
	}
	c.scanning = done
	go func() {
		defer close(done)
		c.scan(ctx, r)
	}()
	return done
}

func (c *catalog) scan(ctx context.Context, r *reader) {
	started := time.Now()
	ctx = hkxkit.WithProgress(ctx, func(progress hkxkit.Progress) {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.progress = progress
	})
	found := snapshot{names: []string{}, stamps: []string{}, problems: []string{}}
	for _, each := range c.roots {
		files, problems := c.list(ctx, r, each)
		for _, file := range files {
			p := place{root: each, name: file.Name}
			found.places = append(found.places, p)
			found.names = append(found.names, c.nameOf(p))
			found.stamps = append(found.stamps, file.Stamp)
		}
		for _, problem := range problems {
			found.problems = append(found.problems, withFlags(problem.Error()))
		}
	}
	c.publish(found, time.Since(started))
}

func (c *catalog) publish(found snapshot, took time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.scanning = nil
	c.due = time.Now().Add(min(max(restPerScanTime*took, leastRest), longestRest))
	before := c.latest
	same := slices.Equal(found.names, before.names) && slices.Equal(found.stamps, before.stamps) && slices.Equal(found.problems, before.problems)
	if same && before.revision != "" {
		return
	}
	found.revision = rand.Text() // a count could repeat after hkx is started again
	c.latest = found
	for i, name := range found.names {
		c.places[name] = found.places[i]
	}
}

// list returns a root's files, and what could not be read.
func (c *catalog) list(ctx context.Context, r *reader, of *root) (files []hkxkit.ListedFile, problems []error) {
	if !of.isFolder {
		return []hkxkit.ListedFile{{Stamp: r.stampOfPath(of.path)}}, nil
	}
	if r.isGone(of) {
		return nil, []error{of.gone()}
	}
	folder, err := r.folder(of)
	if err != nil {
		return nil, []error{err}
	}
	listing, err := folder.List(ctx, c.listings[of])
	if err != nil {
		return nil, []error{err}
	}
	c.listings[of] = listing
	// Links to folders are not followed, so only a file that is itself a link can lead outside.
	for _, file := range listing.Files {
		if !file.Link || !(place{root: of, name: file.Name}).leadsOutside() {
			files = append(files, file)
		}
	}
	return files, listing.Failures
}
