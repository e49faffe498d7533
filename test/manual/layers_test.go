package manual_test

import (
	"go/build"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

const module = "github.com/hkxkit/hkxkit"

// folders returns the first column of the table in the architecture's page, from the top down.
func folders(t *testing.T) []string {
	page, err := os.ReadFile("docs/dev/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\.|(?:internal/)?\\w+)/` \\|").FindAllStringSubmatch(string(page), -1) {
		names = append(names, row[1])
	}
	return names
}

// rowOf returns the row of the folder that a package lies in, or -1.
func rowOf(folders []string, dir string) int {
	return slices.IndexFunc(folders, func(folder string) bool { return dir == folder || strings.HasPrefix(dir, folder+"/") })
}

func TestAFolderImportsOnlyThoseBelowIt(t *testing.T) {
	t.Chdir(samples.Checkout(t))
	rows := folders(t)
	imports := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if slices.Contains([]string{".git", "node_modules", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		found, _ := build.ImportDir(dir, 0) // a folder without Go files has no imports
		for _, path := range found.Imports {
			inner, ours := strings.CutPrefix(path, module)
			if !ours {
				continue
			}
			imports++
			imported := strings.TrimPrefix("."+inner, "./")
			if row := rowOf(rows, dir); row < 0 || rowOf(rows, imported) < row {
				t.Errorf("%s imports %s, which is above it, or one of them is not in the table", dir, imported)
			}
		}
		return nil
	})
	if err != nil || imports < 100 {
		t.Errorf("looked at %d imports: %v", imports, err)
	}
}
