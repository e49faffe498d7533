package hkxkit

import (
	"context"

	"github.com/hkxkit/hkxkit/internal/ops/batch"
)

// Listing is a folder's Havok files at one moment.
type Listing struct {
	Files    []ListedFile // sorted by name
	Failures []error      // one for each folder that could not be read

	all []batch.Listed
}

// ListedFile is one file of a [Listing].
type ListedFile struct {
	Name  string // as [Folder.Open] takes it
	Stamp string // see [Opener.Stamp]
	Link  bool   // it is a link to a file, which may lie outside the folder
}

// List is [Folder.Names] for a program that watches a folder. Given the listing before, it reads only the files that have
// changed since. The first time, give the zero value.
func (d *Folder) List(ctx context.Context, before Listing) (Listing, error) {
	all, failures, err := d.set.List(ctx, before.all)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Failures: failures, all: all}
	for _, file := range all {
		if file.Havok {
			listing.Files = append(listing.Files, ListedFile{Name: file.Name, Stamp: file.Stamp, Link: file.Link})
		}
	}
	return listing, nil
}

// Stamp returns text that changes whenever the file at a path does, without reading it. It is "" when there is no such file.
func (o *Opener) Stamp(path string) string {
	file, err := o.locate(path)
	if err != nil {
		return ""
	}
	return batch.Stamp(file)
}
