package documenttest

import (
	"encoding/binary"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/fixture"
)

// CarWithLostFixup returns a packfile in which an array claims elements and has no fixup to them. Nothing can mend that.
func CarWithLostFixup(t testing.TB) []byte {
	t.Helper()
	const sizeAndCapacity = 8
	d := Parse(t, fixture.Car())
	array := d.File.Graph.Objects()[1].Value().Get("actions").Raw()
	binary.LittleEndian.PutUint32(array[len(array)-sizeAndCapacity:], 3)
	data, err := d.File.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}
