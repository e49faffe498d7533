package fault_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/fault"
)

func TestAKindLeavesTheWordsAndTheCauseAlone(t *testing.T) {
	err := fmt.Errorf("car.hkx: %w", fault.Errorf(fault.ErrDamaged, "cut short: %w", io.EOF))
	if err.Error() != "car.hkx: cut short: EOF" || !errors.Is(err, fault.ErrDamaged) || !errors.Is(err, io.EOF) || errors.Is(err, fault.ErrRefused) {
		t.Errorf("got %#v", err)
	}
}

func TestNoErrorGetsNoKind(t *testing.T) {
	if fault.Mark(fault.ErrDamaged, nil) != nil || fault.Default(fault.ErrDamaged, nil) != nil {
		t.Error("nil became an error")
	}
}

func TestADefaultYieldsToAKind(t *testing.T) {
	if !errors.Is(fault.Default(fault.ErrRefused, io.EOF), fault.ErrRefused) {
		t.Error("a plain error got no kind")
	}
	tooLarge := fault.Default(fault.ErrRefused, fault.Mark(fault.ErrTooLarge, io.EOF))
	if errors.Is(tooLarge, fault.ErrRefused) || !errors.Is(tooLarge, fault.ErrTooLarge) {
		t.Errorf("got %#v", tooLarge)
	}
}

func TestACauseNamesNoPath(t *testing.T) {
	for _, err := range []error{
		&fs.PathError{Op: "open", Path: "draft", Err: io.EOF},
		&os.LinkError{Op: "rename", Old: "draft", New: "out", Err: io.EOF},
		io.EOF,
	} {
		if got := fault.Cause(err).Error(); got != "EOF" {
			t.Errorf("%v gave %q", err, got)
		}
	}
}
