package manual_test

import (
	"go/build"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

const module = "github.com/hkxkit/hkxkit/"

// layers returns the row of each package in the table of docs/architecture.md.
func layers(t *testing.T) map[string]int {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]int{}
	for row, cells := range regexp.MustCompile(`(?m)^\| \w+ \| (`+"`"+`[^|]*)\|`).FindAllStringSubmatch(string(page), -1) {
		for name := range strings.SplitSeq(strings.NewReplacer("`", "", " ", "").Replace(cells[1]), ",") {
			rows[name] = row
		}
	}
	return rows
}

func TestImportsPointTheWayThatTheArchitectureSays(t *testing.T) {
	t.Chdir(samples.Checkout(t))
	rows := layers(t)
	if len(rows) < 20 {
		t.Fatalf("found only %v", slices.Collect(maps.Keys(rows)))
	}
	for name, row := range rows {
		dir, special := map[string]string{"hkxkit": ".", "cmd/hkx": "cmd/hkx"}[name]
		if !special {
			dir = filepath.Join("internal", name)
		}
		p, err := build.ImportDir(dir, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range p.Imports {
			if inner, ours := strings.CutPrefix(path, module+"internal/"); ours {
				top, _, _ := strings.Cut(inner, "/")
				if below, listed := rows[top]; !listed || below < row {
					t.Errorf("%s imports %s, which is above it or not in the table", name, inner)
				}
			}
		}
	}
}
