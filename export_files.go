package hkxkit

// ExportedFile is one file of an export, in memory.
type ExportedFile struct {
	Path string
	Data []byte
}

// ExportFiles returns what [File.Export] would write for a path, and writes nothing. Unlike [File.ExportTo], it gives an OBJ its colours.
func (f *File) ExportFiles(path string, options ExportOptions) ([]ExportedFile, error) {
	chosen, err := formatOfPath(path)
	if err != nil {
		return nil, err
	}
	prepared, err := f.prepareExport(chosen, options)
	if err != nil {
		return nil, err
	}
	encoded, err := prepared.encode(path)
	if err != nil {
		return nil, err
	}
	files := make([]ExportedFile, len(encoded))
	for i, file := range encoded {
		files[i] = ExportedFile{Path: file.Path, Data: file.Data}
	}
	return files, nil
}
