package edit_test

import (
	"encoding/binary"
	"testing"

	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

func TestRepairFailsWhenAFaultRemains(t *testing.T) {
	// An array that claims elements and has no fixup to them is what a lost fixup leaves.
	d := documenttest.Parse(t, fixture.Car())
	lost := d.File.Graph.Objects()[1].Value().Get("actions").Raw()
	binary.LittleEndian.PutUint32(lost[len(lost)-8:], 3)
	data, err := d.File.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	damaged := documenttest.Parse(t, data)
	for _, all := range []bool{false, true} {
		_, err := edit.Repair(t.Context(), damaged, all, edit.DefaultTolerance)
		refused(t, err, "this can't be mended")
		refused(t, err, "has no fixup")
	}
}
