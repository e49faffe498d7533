// Package documenttest opens samples and generated files for tests, and compares their geometry.
package documenttest

import (
	"encoding/csv"
	"strconv"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/geom"
	"github.com/hkxkit/hkxkit/internal/geom/bvh"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// Expected is a row of the samples' table of expected values, by column name.
type Expected map[string]string

// Number returns a column as a number, or 0 when it is blank.
func (e Expected) Number(column string) float64 {
	x, _ := strconv.ParseFloat(e[column], 64)
	return x
}

// Collisions returns a row for each sample that holds collision.
func Collisions(tb testing.TB) (rows []Expected) {
	tb.Helper()
	table := csv.NewReader(strings.NewReader(string(samples.Read(tb, "expected.tsv"))))
	table.Comma = '\t'
	records, err := table.ReadAll()
	if err != nil {
		tb.Fatal(err)
	}
	for _, record := range records[1:] {
		row := Expected{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// Sample opens a sample, finding its compendium as the command would.
func Sample(tb testing.TB, name string) *document.Document {
	tb.Helper()
	d, err := document.Open(input.OnDisk(samples.Path(tb, name)), compendium.NewFinder())
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

// Parse opens a generated file, for which no compendium is found.
func Parse(tb testing.TB, data []byte) *document.Document {
	tb.Helper()
	d, err := document.Parse(input.Alone(""), data, compendium.NewFinder())
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

// Verified fails the test if a file breaks any rule.
func Verified(tb testing.TB, d *document.Document) {
	tb.Helper()
	if findings, _ := d.Verify(); len(findings) > 0 {
		tb.Fatalf("%s fails verify: %v", d.Path, findings)
	}
}

// Whole returns all of a file's shapes as one mesh in the world.
func Whole(d *document.Document) (whole geom.Mesh) {
	for _, s := range d.Scene.Shapes {
		whole.Append(s.WorldMesh())
	}
	return whole
}

// Apart returns how far a vertex of either mesh lies, at most, from the other's surface.
func Apart(a, b geom.Mesh) (farthest float64) {
	for _, pair := range [][2]geom.Mesh{{a, b}, {b, a}} {
		surface := bvh.NewSurface(pair[1])
		for _, p := range pair[0].Vertices {
			_, _, distance := surface.Nearest(p)
			farthest = max(farthest, distance)
		}
	}
	return farthest
}
