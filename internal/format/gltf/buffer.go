package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/limit"
)

// localNames returns what a URI may mean within the folder: itself unescaped, and as it is, since not every exporter escapes.
func localNames(uri string) []string {
	if strings.Contains(uri, ":") {
		return nil
	}
	unescaped, _ := url.PathUnescape(uri) // empty when it fails
	var names []string
	for _, name := range []string{unescaped, uri} {
		name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		if fs.ValidPath(name) && name != "." && !strings.Contains(name, ":") {
			names = append(names, name)
		}
	}
	return slices.Compact(names)
}

// storage loads each buffer when it is first needed.
type storage struct {
	doc    *document
	blob   []byte
	folder fs.FS
	loaded map[natural][]byte
	size   int64 // of the files read so far
}

// view returns the bytes of a buffer view and its stride.
func (s *storage) view(i natural) ([]byte, int, error) {
	if int(i) >= len(s.doc.BufferViews) || int(s.doc.BufferViews[i].Buffer) >= len(s.doc.Buffers) {
		return nil, 0, damaged("buffer view %d or its buffer is missing", i)
	}
	v := s.doc.BufferViews[i]
	data, err := s.buffer(v.Buffer)
	if err != nil {
		return nil, 0, err
	}
	end := int64(v.ByteOffset) + int64(v.ByteLength)
	if end > int64(len(data)) {
		return nil, 0, damaged("buffer view %d ends at byte %d, but its buffer has %d", i, end, len(data))
	}
	return data[v.ByteOffset:end], int(v.ByteStride), nil
}

func (s *storage) buffer(i natural) ([]byte, error) {
	if data, known := s.loaded[i]; known {
		return data, nil
	}
	data, err := s.load(i)
	if err != nil {
		return nil, err
	}
	s.loaded[i] = data
	return data, nil
}

func (s *storage) load(i natural) ([]byte, error) {
	const dataScheme = "data:"
	uri := s.doc.Buffers[i].URI
	switch {
	case uri == "" && i == 0 && s.blob != nil:
		return s.blob, nil
	case uri == "":
		return nil, damaged("buffer %d has no data", i)
	case len(uri) < len(dataScheme) || !strings.EqualFold(uri[:len(dataScheme)], dataScheme):
		return s.external(uri)
	}
	data, err := decodeDataURI(uri)
	if err != nil {
		return nil, damaged("embedded buffer %d is not valid base64", i)
	}
	return data, nil
}

// decodeDataURI follows RFC 2397: any character may be written as %XX, and the bytes need not be in base64.
func decodeDataURI(uri string) ([]byte, error) {
	header, escaped, found := strings.Cut(uri, ",")
	if !found {
		return nil, errors.New("no data")
	}
	content, err := url.PathUnescape(escaped)
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(content), nil
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(content, "=\r\n"))
}

func (s *storage) external(uri string) ([]byte, error) {
	names := localNames(uri)
	if len(names) == 0 {
		return nil, fmt.Errorf("the buffer %.200q is not in the model's folder, so it is not read; export as GLB, which is one file", uri)
	}
	if s.folder == nil {
		return nil, fmt.Errorf("the geometry is in a second file, %.200q; export as GLB, which is one file", names[0])
	}
	data, err := s.readFile(names[0])
	if errors.Is(err, fs.ErrNotExist) && len(names) > 1 {
		data, err = s.readFile(names[1])
	}
	if err != nil {
		return nil, fmt.Errorf("can't read the buffer %.200q: %w; keep it in the model's folder, or export as GLB", names[0], fault.Cause(err))
	}
	return data, nil
}

func (s *storage) readFile(name string) ([]byte, error) {
	info, err := fs.Stat(s.folder, name) // before opening, which would wait on a pipe
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file")
	}
	if info.Size() > limit.ModelBytes-s.size {
		return nil, fmt.Errorf("the buffers are larger than %d MB", limit.ModelBytes>>20)
	}
	s.size += info.Size()
	file, err := s.folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}
