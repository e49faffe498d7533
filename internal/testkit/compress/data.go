package compress

import (
	"encoding/binary"
	"math/rand/v2"
)

// Varied returns bytes that pack to about half: skewed literals, runs, calls, and repeats from near and far.
func Varied(seed uint64, size int) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	data := []byte{0}
	for len(data) < size {
		switch kind := random.IntN(100); {
		case kind < 45:
			for range 1 + random.IntN(12) {
				data = append(data, byte(random.ExpFloat64()*20))
			}
		case kind < 48:
			data = binary.LittleEndian.AppendUint32(append(data, 0xE8), uint32(random.IntN(200_000)-100_000))
		default:
			offset := 1 + random.IntN(min(len(data), 1<<random.IntN(22)))
			length := 2 + random.IntN(24)
			if kind == 99 {
				length = random.IntN(600)
			}
			for range length {
				data = append(data, data[len(data)-offset])
			}
		}
	}
	return data[:size]
}
