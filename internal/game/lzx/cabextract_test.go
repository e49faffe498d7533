package lzx_test

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/lzx"
	"github.com/hkxkit/hkxkit/internal/testkit/samples"
)

// cabinet writes a cabinet of one file with these frames, and returns its path.
func cabinet(tb testing.TB, frames []lzx.Frame, windowBits int) string {
	tb.Helper()
	const (
		folderAt = 36
		fileAt   = folderAt + 8
		dataAt   = fileAt + 18
		version  = 0x0103
		typeLZX  = 3
	)
	le := binary.LittleEndian
	cab := make([]byte, dataAt)
	size := 0
	for _, frame := range frames {
		cab = le.AppendUint32(cab, 0) // no checksum
		cab = le.AppendUint16(cab, uint16(len(frame.Bits)))
		cab = le.AppendUint16(cab, uint16(frame.Size))
		cab = append(cab, frame.Bits...)
		size += frame.Size
	}
	copy(cab, "MSCF")
	le.PutUint32(cab[8:], uint32(len(cab)))
	le.PutUint32(cab[16:], fileAt)
	le.PutUint16(cab[24:], version)
	le.PutUint16(cab[26:], 1) // folders
	le.PutUint16(cab[28:], 1) // files
	le.PutUint32(cab[folderAt:], dataAt)
	le.PutUint16(cab[folderAt+4:], uint16(len(frames)))
	le.PutUint16(cab[folderAt+6:], uint16(windowBits<<8|typeLZX))
	le.PutUint32(cab[fileAt:], uint32(size))
	copy(cab[fileAt+16:], "f")
	path := filepath.Join(tb.TempDir(), "test.cab")
	if err := os.WriteFile(path, cab, 0o666); err != nil {
		tb.Fatal(err)
	}
	return path
}

func cabextractCommand(tb testing.TB, path string) *exec.Cmd {
	tb.Helper()
	if _, err := exec.LookPath("cabextract"); err != nil {
		samples.Missing(tb, "cabextract")
	}
	return exec.CommandContext(tb.Context(), "cabextract", "--quiet", "--pipe", path)
}

func cabextract(tb testing.TB, path string) []byte {
	tb.Helper()
	out, err := cabextractCommand(tb, path).Output()
	if err != nil {
		tb.Fatalf("cabextract: %v", err)
	}
	return out
}
