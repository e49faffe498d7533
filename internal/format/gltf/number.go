package gltf

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
)

// precision is a number of significant digits.
type precision int

const (
	exact  precision = 17 // gives a float64 back
	single precision = 9  // gives a float32 back
	brief  precision = 7  // for colours, bones and joints, which place no shape
)

func appendNumber(out []byte, digits precision, x float64) []byte {
	switch {
	case x == 0 || digits != exact && float32(x) == 0:
		return append(out, '0') // never -0
	case digits == exact:
		return strconv.AppendFloat(out, x, 'g', -1, 64)
	}
	// An integer and a power of ten are several times quicker to write than the shortest form.
	const log2 = 78913 // log10(2), in units of 1/(1<<18)
	binaryExponent := int(math.Float64bits(x)>>52&0x7FF) - 1023
	exponent := binaryExponent*log2>>18 + 1 - int(digits)
	n := uint(math.Abs(x)*math.Pow10(-exponent) + 0.5)
	for ; n%10 == 0 && exponent < 0; exponent++ {
		n /= 10
	}
	negative := int(math.Float64bits(x) >> 63)
	out = appendInteger(append(out, '-')[:len(out)+negative], int(n))
	if exponent < 0 {
		return appendInteger(append(out, 'e', '-'), -exponent)
	} else if exponent > 0 {
		return appendInteger(append(out, 'e'), exponent)
	}
	return out
}

func appendInteger(out []byte, n int) []byte {
	if uint(n) >= 1e8 {
		return strconv.AppendInt(out, int64(n), 10)
	}
	digits := eightDigits(uint64(n))
	zeros := min(bits.TrailingZeros64(digits)/8, 7)
	return binary.LittleEndian.AppendUint64(out, (digits|0x3030303030303030)>>(8*zeros))[:len(out)+8-zeros]
}

// eightDigits returns a byte for each decimal digit of n, the first in the lowest. It halves all groups of digits at once,
// dividing by multiplying, and so has none of the branches that make strconv slow on numbers of mixed lengths.
func eightDigits(n uint64) uint64 {
	fours := n/10000 | n%10000<<32
	hundreds := fours * 10486 >> 20 & 0x0000007F0000007F
	twos := hundreds | (fours-100*hundreds)<<16
	tens := twos * 103 >> 10 & 0x000F000F000F000F
	return tens | (twos-10*tens)<<8
}
