//go:build unix

package compendium_test

import (
	"os"
	"syscall"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/compendium"
)

func TestPipesAndLoopsArePassedOver(t *testing.T) {
	dir := newTree(t)
	dir.write("game/generated/physics/other", nil)
	for _, pipe := range []string{"game/pipe", "game/__UNKNOWN", "game/generated/physics/33758.hkc", "generated"} {
		dir.must(syscall.Mkfifo(dir.path(pipe), 0o644))
	}
	for link, target := range map[string]string{"game/up": "..", "game/self": "self", "game/to-pipe": "pipe"} {
		dir.must(os.Symlink(target, dir.path(link)))
	}
	dir.expect(compendium.NewFinder().Within(dir.file("")), "game/car.hkx", "")
	if compendium.Check(dir.file("game/pipe")) == nil {
		t.Error("a pipe passes for a compendium")
	}
}

func TestLinksInTheUsualPlacesAreFollowed(t *testing.T) {
	dir := newTree(t)
	stored := dir.write("store/physics/33758.hkc", compendiumOf(right))
	for link, target := range map[string]string{"a/generated": dir.path("store"), "b/__UNKNOWN": dir.path("store"), "c/hash": stored} {
		dir.write(link[:1]+"/car.hkx", nil)
		dir.must(os.Symlink(target, dir.path(link)))
	}
	for file, want := range map[string]string{
		"a/car.hkx": "a/generated/physics/33758.hkc", "b/car.hkx": "b/__UNKNOWN/physics/33758.hkc", "c/car.hkx": "c/hash",
	} {
		dir.expect(compendium.NewFinder(), file, want)
	}
}
