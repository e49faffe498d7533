package fat

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Hash stands for a file's path in an index.
type Hash uint64

// UnnamedFolder holds the files whose paths are not known, as it does for the community's unpackers.
const UnnamedFolder = "__UNKNOWN"

// The constants of 64-bit FNV-1, and the prime's inverse modulo 2^64.
const (
	fnvBasis        = 0xCBF29CE484222325
	fnvPrime        = 0x100000001B3
	fnvPrimeInverse = 0xCE965057AFF6957B
)

// Hash returns the hash of a path, in any letter case and with either slash.
func (g *Game) Hash(path string) Hash { return g.shorten(extend(fnvBasis, path)) }

// extend goes on with FNV-1 from any state, which hash/fnv can't.
func extend(state uint64, text string) uint64 {
	for _, b := range []byte(text) {
		switch {
		case b == '/':
			b = '\\'
		case 'A' <= b && b <= 'Z':
			b += 'a' - 'A'
		}
		state = state*fnvPrime ^ uint64(b)
	}
	return state
}

// Watch Dogs keeps the hashes whose top half is reserved for its exceptions, and moves any other that lands there.
const (
	reserved = 0xFFFF
	moved    = 0xFFFE
)

func (g *Game) shorten(full uint64) Hash {
	if g != WatchDogs {
		return Hash(full%(1<<61) | 0b101<<61)
	}
	if hash, excepted := exceptions[full]; excepted {
		return hash
	}
	hash := Hash(full & math.MaxUint32)
	if hash>>16 == reserved {
		return moved<<16 | hash&math.MaxUint16
	}
	return hash
}

// Sibling returns the hash of the path that differs from a hashed one in its lower-case ending, such as .ci for .hkx.
// No path is needed: FNV-1 can be run backwards, and its low bits never depend on those that an index drops.
// In Watch Dogs the answer is wrong for about one hash in 65,000, which was moved or is an exception.
func (g *Game) Sibling(hash Hash, ending, newEnding string) Hash {
	state := uint64(hash)
	for _, b := range slices.Backward([]byte(ending)) {
		state = (state ^ uint64(b)) * fnvPrimeInverse
	}
	return g.shorten(extend(state, newEnding))
}

// Digits returns how many hexadecimal digits the game's hashes have.
func (g *Game) Digits() int {
	if g == WatchDogs {
		return 8
	}
	return 16
}

// Format returns a hash as unpackers spell it.
func (g *Game) Format(hash Hash) string { return fmt.Sprintf("%0*X", g.Digits(), uint64(hash)) }

// Unnamed is what the path of a file without a name says.
type Unnamed struct {
	Hash   Hash
	Digits int
	Ending string // from the first dot on, in lower case
}

// InUnnamedFolder reports whether a path with slashes lies in the folder for files without a name, at any depth.
func InUnnamedFolder(name string) bool {
	folder, _, nested := strings.Cut(name, "/")
	return nested && strings.EqualFold(folder, UnnamedFolder)
}

// ParseUnnamed reads a path such as __UNKNOWN/DF45B411.hkx. Unpackers may put folders in between.
func ParseUnnamed(name string) (Unnamed, bool) {
	if !InUnnamedFolder(name) {
		return Unnamed{}, false
	}
	base := path.Base(name)
	digits, _, _ := strings.Cut(base, ".")
	hash, err := strconv.ParseUint(digits, 16, 64)
	return Unnamed{Hash: Hash(hash), Digits: len(digits), Ending: strings.ToLower(base[len(digits):])}, err == nil
}
