package bridge

import "github.com/hkxkit/hkxkit"

// heldFolder is a folder or a game that Python holds. It has an opener of its own, for as long as it is held.
type heldFolder struct {
	folder *hkxkit.Folder
	opener *hkxkit.Opener
}

func openFolder(c *call, a openArguments) (any, error) {
	opener, err := hkxkit.NewOpener(a.Options)
	if err != nil {
		return nil, err
	}
	folder, err := opener.OpenFolder(a.Path)
	if err != nil {
		return nil, err
	}
	return c.server.handles.add(&heldFolder{folder: folder, opener: opener}), nil
}

func names(c *call, d *heldFolder, _ none) (any, error) { return d.folder.Names(c.ctx) }

func openWithin(c *call, d *heldFolder, a struct{ Name string }) (any, error) {
	f, err := d.folder.Open(a.Name)
	if err != nil {
		return nil, err
	}
	return c.hold(f, d.opener), nil
}

func census(c *call, d *heldFolder, _ none) (any, error) {
	taken, _, err := d.folder.Census(c.ctx)
	if err != nil {
		return nil, err
	}
	return asJSON(taken)
}

type editFolderArguments struct {
	To      string
	Change  change
	Options hkxkit.FolderEditOptions
}

func editFolder(c *call, d *heldFolder, a editFolderArguments) (any, error) {
	return d.folder.Edit(c.ctx, a.To, a.Options, func(f *hkxkit.File) (*hkxkit.File, hkxkit.Report, error) {
		return a.Change.apply(c, f)
	})
}
