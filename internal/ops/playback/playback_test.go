package playback_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/playback"
	"github.com/hkxkit/hkxkit/internal/scene"
	"github.com/hkxkit/hkxkit/internal/testkit/animtest"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
)

// clipBeside returns the sources of a clip that lies in a folder with other files.
func clipBeside(t *testing.T, folder fstest.MapFS) playback.Sources {
	folder["wave.hkx"] = &fstest.MapFile{Data: animtest.ClipFile(scene.Spline)}
	d, err := document.Open(input.In(folder, "wave.hkx"), compendium.NewFinder())
	if err != nil {
		t.Fatal(err)
	}
	return playback.Sources{File: d, Neighbours: &playback.Neighbours{}}
}

func skeleton(name string, bones int) *fstest.MapFile {
	return &fstest.MapFile{Data: animtest.SkeletonFile(name, bones)}
}

func TestTheNeighbourWithTheRightNameAndBonesIsTaken(t *testing.T) {
	plan, err := clipBeside(t, fstest.MapFS{
		"skeleton.hkx": skeleton(animtest.SkeletonName, 2),
		"other.hkx":    skeleton("leg", len(animtest.BoneNames)),
		"rig.hkx":      skeleton(animtest.SkeletonName, len(animtest.BoneNames)),
	}).Plan(playback.Options{})
	if err != nil || len(plan.Skeletons) != 1 || plan.Skeletons[0].Name != "rig.hkx" || plan.Takes[0].Name != "wave" {
		t.Errorf("got %+v, %v", plan, err)
	}
}

func TestASkeletonThatMerelyFitsIsOnlyPointedOut(t *testing.T) {
	plan, err := clipBeside(t, fstest.MapFS{"skeleton.hkx": skeleton("leg", len(animtest.BoneNames))}).Plan(playback.Options{})
	if err != nil || len(plan.Takes) != 1 || len(plan.Skeletons) > 0 || !strings.Contains(strings.Join(plan.Warnings, " "), "perhaps skeleton.hkx") {
		t.Errorf("got %+v, %v", plan, err)
	}
}

func TestAGivenSkeletonMustFit(t *testing.T) {
	sources := clipBeside(t, fstest.MapFS{"rig.hkx": skeleton(animtest.SkeletonName, len(animtest.BoneNames))})
	sources.Given = documenttest.Parse(t, animtest.SkeletonFile("stump", 2))
	if _, err := sources.Plan(playback.Options{}); !errors.Is(err, fault.ErrRefused) {
		t.Errorf("got %v", err)
	}
}

func TestARateThatMakesNoSenseIsRefused(t *testing.T) {
	for _, fps := range []float64{-1, 1e9, math.NaN()} {
		if err := (playback.Options{FPS: fps}).Check(); !errors.Is(err, fault.ErrBadOption) {
			t.Errorf("%g gave %v", fps, err)
		}
	}
}
