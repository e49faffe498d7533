package archive

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/parallel"
	"github.com/hkxkit/hkxkit/internal/base/progress"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/game/xbg"
)

// Content is what an entry holds, to judge by its first bytes. The cache stores these numbers.
type Content uint8

// The kinds of content.
const (
	Other      Content = iota
	Unreadable         // its scheme is unknown, or it is damaged
	Hkx
	Phys
	Batch
	Compendium
	Model
	ModelLevels
	contentKinds
)

var extensions = [contentKinds]string{
	Other: ".bin", Unreadable: ".bin", Hkx: ".hkx", Phys: ".phys", Batch: ".cbatch", Compendium: ".hkc", Model: ".xbg", ModelLevels: ".xbgmip",
}

// Extension returns the extension for a file of this content that has no name.
func (c Content) Extension() string { return extensions[c] }

// IsCollision reports whether the content is Havok's objects.
func (c Content) IsCollision() bool { return c == Hkx || c == Phys || c == Batch }

// ContentOf judges a file by its first [wrapper.Reach] bytes.
func ContentOf(head []byte) Content {
	container, start := wrapper.Locate(head)
	switch {
	case xbg.Is(head):
		return Model
	case bytes.HasPrefix(head, []byte(xbg.LevelsMagic)):
		return ModelLevels
	case container == "":
		return Other
	case container == wrapper.Compendium:
		return Compendium
	}
	switch wrapper.Around(head, start, 0).Name() {
	case "phys":
		return Phys
	case "unknown":
		return Batch
	}
	return Hkx
}

// sniff judges an entry. Its errors are the disk's, which may pass.
func (a *archive) sniff(data io.ReaderAt, number int) (Content, error) {
	head, err := a.start(data, a.index.Entries[number], wrapper.Reach)
	switch {
	case errors.Is(err, fault.ErrDamaged) || errors.Is(err, fault.ErrRefused):
		return Unreadable, nil
	case err != nil:
		return Unreadable, err
	}
	return ContentOf(head), nil
}

// Content returns what an entry holds. Before the survey, it reads the entry's start.
func (f *FS) Content(entry Entry) Content {
	if contents := entry.archive.contents.Load(); contents != nil {
		return (*contents)[entry.number]
	}
	data, err := entry.archive.openData()
	if err != nil {
		return Unreadable
	}
	defer data.Close()
	content, _ := entry.archive.sniff(data, entry.number) // reading the entry gives the cause
	return content
}

// Holding returns the entries with a content that no other replaces. It is quick after the survey.
func (f *FS) Holding(content Content) []Entry {
	var entries []Entry
	for entry := range f.Entries() {
		if f.Content(entry) == content {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Survey learns what every entry holds, from the cache or else from the entries' starts. Once it has, it does nothing.
func (f *FS) Survey(ctx context.Context) error {
	f.surveying.Lock()
	defer f.surveying.Unlock()
	var unknown []*archive
	total := 0
	for _, a := range f.archives {
		if a.contents.Load() != nil || len(a.index.Entries) == 0 {
			continue
		}
		if contents := a.recall(f.cache); contents != nil {
			a.contents.Store(&contents)
			continue
		}
		unknown = append(unknown, a)
		total += len(a.index.Entries)
	}
	var done atomic.Int64
	advance := func(entries int) { progress.Report(ctx, "entries", int(done.Add(int64(entries))), total) }
	for _, a := range unknown {
		contents, err := a.survey(ctx, advance)
		if err != nil {
			return err
		}
		a.contents.Store(&contents)
		a.remember(f.cache, contents)
	}
	return nil
}

func (a *archive) survey(ctx context.Context, advance func(entries int)) ([]Content, error) {
	data, err := a.openData()
	if err != nil {
		return nil, err
	}
	defer data.Close()
	entries := a.index.Entries
	// In the order of the .dat, a spinning disk need not seek back and forth.
	numbers := make([]int, len(entries))
	for i := range numbers {
		numbers[i] = i
	}
	slices.SortFunc(numbers, func(i, j int) int { return cmp.Compare(entries[i].Offset, entries[j].Offset) })

	const shareSize = 256
	contents := make([]Content, len(entries))
	err = parallel.Each(ctx, runtime.GOMAXPROCS(0), slices.Chunk(numbers, shareSize), func(share []int) error {
		for _, number := range share {
			content, err := a.sniff(data, number)
			if err != nil {
				return err
			}
			contents[number] = content
		}
		advance(len(share))
		return nil
	})
	return contents, err
}
