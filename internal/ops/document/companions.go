package document

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/output"
)

// Companion returns the path of the file with the same name and another extension, in either letter case, or "".
func (d *Document) Companion(extension string) string {
	for _, spelling := range []string{extension, strings.ToUpper(extension)} {
		path := withExtension(d.Path, spelling)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !strings.EqualFold(filepath.Ext(d.Path), extension) {
			return path
		}
	}
	return ""
}

// Save writes the file, and with companion set a copy of the .ci beside the file that it was read from.
// It returns the paths that it wrote.
func (d *Document) Save(path string, companion bool, policy output.Policy) ([]string, error) {
	files, paths := []output.File{{Path: path, Data: d.Data}}, []string{path}
	policy.Inputs = append([]string{d.Path, d.Types.Path}, policy.Inputs...)
	if from, to := d.Companion(".ci"), withExtension(path, ".ci"); companion && from != "" && to != path && !sameFile(from, to) {
		data, err := ReadFile(from)
		if err != nil {
			return nil, err
		}
		files, paths, policy.Inputs = append(files, output.File{Path: to, Data: data}), append(paths, to), append(policy.Inputs, from)
	}
	return paths, policy.Write(files...)
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}
