package edit_test

import (
	"testing"

	"github.com/hkxkit/hkxkit/internal/ops/edit"
	"github.com/hkxkit/hkxkit/internal/testkit/documenttest"
)

func TestRepairFailsWhenAFaultRemains(t *testing.T) {
	damaged := documenttest.Parse(t, documenttest.CarWithLostFixup(t))
	for _, all := range []bool{false, true} {
		_, err := edit.Repair(t.Context(), damaged, all, edit.DefaultTolerance)
		refused(t, err, "this can't be mended")
		refused(t, err, "has no fixup")
	}
}
