package fields_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

const door = "root.@0x10.rigidBodies[1]"

func car(t testing.TB) *document.Document { return documenttest.Parse(t, fixture.Car()) }

func puppet(t testing.TB) *document.Document {
	return documenttest.Parse(t, fixture.Puppet(fixture.WatchDogs2))
}

func dump(t testing.TB, tree *fields.Tree, path string) string {
	t.Helper()
	var out strings.Builder
	if err := tree.Dump(&out, path); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func decode(t testing.TB, text string) (value any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return value
}

// visit calls each for every value of a decoded dump, with the path that its keys and indices spell.
func visit(value any, path string, each func(path string, value any)) {
	each(path, value)
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if key[0] != '$' {
				visit(v[key], path+"."+key, each)
			}
		}
	case []any:
		for i, element := range v {
			visit(element, fmt.Sprintf("%s[%d]", path, i), each)
		}
	}
}

func apply(d *document.Document, assignments ...string) (*fields.Result, error) {
	parsed := make([]fields.Assignment, len(assignments))
	for i, text := range assignments {
		var err error
		parsed[i], err = fields.ParseAssignment(text)
		if err != nil {
			return nil, err
		}
	}
	return fields.Apply(d, parsed)
}

func try(d *document.Document, assignments ...string) (*document.Document, []fields.Change, error) {
	result, err := apply(d, assignments...)
	if err != nil {
		return nil, nil, err
	}
	return result.Document, result.Changes, nil
}

func set(t testing.TB, d *document.Document, assignments ...string) *document.Document {
	t.Helper()
	result, _, err := try(d, assignments...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// thereAndBack sets a value, and then the old one that was reported, which must restore the file.
func thereAndBack(t *testing.T, d *document.Document, path, value string) *document.Document {
	t.Helper()
	changed, changes, err := try(d, path+"="+value)
	if err != nil {
		t.Fatal(err)
	}
	if bytes.Equal(changed.Data, d.Data) {
		t.Errorf("%s: %s=%s changed nothing", d.Path, path, value)
	}
	if back := set(t, changed, changes[0].Path+"="+string(changes[0].Old)); !bytes.Equal(back.Data, d.Data) {
		t.Errorf("%s: %s=%s and back to %s gives other bytes", d.Path, path, value, changes[0].Old)
	}
	return changed
}
