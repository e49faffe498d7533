package viewer

import (
	"maps"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/promise"
)

func TestRoutesKeepTheirPromises(t *testing.T) {
	server, err := New(t.Context(), Config{Roots: []Root{{Path: t.TempDir()}}})
	if err != nil {
		t.Fatal(err)
	}
	promise.Keep(t, "testdata/routes.txt", slices.Collect(maps.Keys(server.routes())))
}
