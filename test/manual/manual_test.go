package manual_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/hkxkit/hkxkit/internal/cli"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
	"github.com/hkxkit/hkxkit/test/manual"
)

func TestWalkThroughs(t *testing.T) {
	checkout := samples.Checkout(t)
	for _, page := range []string{"games.md", "new-prop.md", "new-building.md", "new-car.md", "reshape-a-part.md", "port.md", "transform-and-remove.md"} {
		t.Run(page, func(t *testing.T) {
			t.Chdir(t.TempDir())
			standin.UseOwnCache(t)
			if err := os.CopyFS("examples", os.DirFS(filepath.Join(checkout, "examples"))); err != nil {
				t.Fatal(err)
			}
			manual.Follow(t, filepath.Join(checkout, "docs", page), func(args ...string) (string, error) {
				var printed bytes.Buffer
				if status := cli.Run(t.Context(), args, cli.Console{Out: &printed, Err: &printed}); status != 0 {
					return printed.String(), fmt.Errorf("exit status %d", status)
				}
				return printed.String(), nil
			})
		})
	}
}

func TestLinksLeadSomewhereAndTheReadmeListsEveryPage(t *testing.T) {
	t.Chdir(samples.Checkout(t))
	pages, _ := filepath.Glob("docs/*.md")
	listed := map[string]bool{}
	for _, page := range append([]string{"README.md", "examples/README.md"}, pages...) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)[)#]`).FindAllSubmatch(text, -1) {
			target := filepath.Join(filepath.Dir(page), string(link[1]))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			}
			listed[target] = listed[target] || page == "README.md"
		}
	}
	for _, page := range pages {
		if !listed[page] {
			t.Errorf("the README doesn't link to %s", page)
		}
	}
}
