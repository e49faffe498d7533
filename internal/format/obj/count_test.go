package obj_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/format/obj"
)

// repeated is a file of one line over and over, which takes no memory.
type repeated struct {
	lines  []byte
	length int
}

func (r repeated) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		n += copy(p[n:], r.lines[(int(offset)+n)%r.length:])
	}
	return n, nil
}

func repeat(line string, times int) io.Reader {
	return io.NewSectionReader(repeated{bytes.Repeat([]byte(line), 1000), len(line)}, 0, int64(times*len(line)))
}

func TestTooManyTrianglesAreRefusedBeforeParsing(t *testing.T) {
	// The parser's error would name a line.
	_, err := obj.Read(repeat("f"+strings.Repeat(" 1", 102)+"\r\n", limit.Triangles/100+1))
	if err == nil || !strings.HasPrefix(err.Error(), "the model has more than 20000000 triangles") {
		t.Errorf("got %v", err)
	}
}

func TestALargeModelIsParsedFromItsStartAfterTheCount(t *testing.T) {
	// Neither the comment nor the line of text may be counted as corners.
	line := "f 1 2 #" + strings.Repeat(" 1", 1000) + "\nf x" + strings.Repeat(" 1", 1000) + "\n"
	if _, err := obj.Read(repeat(line, limit.Triangles/1900)); err == nil || !strings.HasPrefix(err.Error(), "line 1: a face needs three corners") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkRefusal(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := obj.Read(repeat("f 1234567 1234568 1234569\n", limit.Triangles+1)); err == nil {
			b.Fatal("it was read")
		}
	}
}
