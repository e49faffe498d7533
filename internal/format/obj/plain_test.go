package obj

import (
	"bytes"
	"math"
	"testing"

	"github.com/hkxkit/hkxkit/internal/testkit/solids"
)

func TestPlainNumbersReadAsTheGeneralCodeReadsThem(t *testing.T) {
	const alphabet = "01234567890123456789012345678900../- e#,"
	r := solids.Random(1)
	var decimals, corners int
	for range 200_000 {
		text := []byte{' '}
		for range r.IntN(22) {
			text = append(text, alphabet[r.IntN(len(alphabet))])
		}
		field, wantRest := cut(text)
		if got, rest, ok := cutPlainDecimal(text); ok {
			decimals++
			want, err := new(numbers).parse(field)
			if err != nil || math.Float64bits(got) != math.Float64bits(want) || !bytes.Equal(rest, wantRest) {
				t.Fatalf("%q gives %v and %q, want %v and %q, or the error %v", text, got, rest, want, wantRest, err)
			}
		}
		if got, rest, ok := cutPlainCorner(text); ok {
			corners++
			want, err := vertexIndex(field, 0)
			if err != nil || got != want || !bytes.Equal(rest, wantRest) {
				t.Fatalf("%q gives %v and %q, want %v and %q, or the error %v", text, got, rest, want, wantRest, err)
			}
		}
	}
	if decimals < 10_000 || corners < 10_000 {
		t.Errorf("only %d decimals and %d corners were plain", decimals, corners)
	}
}
