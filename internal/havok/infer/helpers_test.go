package infer_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/resource"
	"github.com/hkxkit/hkxkit/internal/game/wrapper"
	"github.com/hkxkit/hkxkit/internal/havok/infer"
	"github.com/hkxkit/hkxkit/internal/havok/object"
	"github.com/hkxkit/hkxkit/internal/havok/tagfile"
)

// tryOpen opens a copy of a file by inference.
func tryOpen(data []byte) (f *resource.File, result *infer.Result, err error) {
	f, err = resource.Open(slices.Clone(data), func(t *tagfile.File, _ wrapper.Wrapper) (tagfile.Types, error) {
		result, err = infer.Types(t)
		if err != nil {
			return nil, err
		}
		return result.Types, nil
	})
	return f, result, err
}

// open also requires that the file has no faults, and is written back as it was.
func open(t *testing.T, data []byte) (*resource.File, *infer.Result) {
	t.Helper()
	f, result, err := tryOpen(data)
	if err != nil {
		t.Fatal(err)
	}
	if len(f.Graph.Problems) > 0 {
		t.Errorf("problems: %v", f.Graph.Problems)
	}
	if written, err := f.Bytes(); err != nil || !bytes.Equal(written, data) {
		t.Errorf("the file is not written back as it was (%v)", err)
	}
	return f, result
}

// sameItems compares every item with its twin under the real types. Only the game's own objects may be unrecognised.
func sameItems(t *testing.T, inferred, original *object.Graph, result *infer.Result) {
	t.Helper()
	foreign := 0
	for i, got := range inferred.Items {
		want := original.Items[i]
		if !slices.EqualFunc(got.Links, want.Links, func(a, b object.Link) bool { return a.At == b.At && a.To.Origin.Number == b.To.Origin.Number }) {
			t.Errorf("item %d (%s) has other links", want.Origin.Number, want.Type)
		}
		switch {
		case strings.HasPrefix(want.Type.Name, "nomad"):
			foreign++
			if !strings.HasPrefix(got.Type.Name, "unknown_") {
				t.Errorf("%s was read as %s", want.Type, got.Type)
			}
		case got.Type.Kind == object.Record && plainName(got.Type) != plainName(want.Type), got.Role != want.Role:
			t.Errorf("%s was read as %s", want.Type, got.Type)
		default:
			sameFields(t, want.Type.Name, got.Type, want.Type)
		}
	}
	if result.Unrecognised != foreign || result.Unplaced != 0 {
		t.Errorf("%d objects are unrecognised and %d shapes unplaced, want %d and 0", result.Unrecognised, result.Unplaced, foreign)
	}
}

func plainName(t *object.Type) string {
	if t.Name == "hkFreeListArrayElement" {
		t = t.Parent
	}
	return strings.ReplaceAll(t.Name, "::", "")
}

func sameFields(t *testing.T, path string, got, want *object.Type) {
	t.Helper()
	if got.Size != want.Size {
		t.Errorf("%s is a %s of %d bytes, want %d", path, got, got.Size, want.Size)
	}
	if got.Kind != object.Record {
		return
	}
	for _, field := range want.AllFields() {
		if twin := got.Field(field.Name); twin == nil || twin.Offset != field.Offset {
			t.Errorf("%s.%s is %+v, want offset %#x", path, field.Name, twin, field.Offset)
		} else {
			sameFields(t, path+"."+field.Name, twin.Type, field.Type)
		}
	}
}
