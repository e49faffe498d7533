// Package fat reads and writes the index of an archive, NAME.fat, which says where each file lies in NAME.dat.
// An index holds no names, only their hashes.
package fat

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Entry is one file of an archive.
type Entry struct {
	Hash       Hash
	Offset     uint64 // in the .dat
	StoredSize uint32
	Size       uint32 // unpacked
	Scheme     Scheme
}

// Index is what a .fat holds.
type Index struct {
	Game    *Game
	Entries []Entry // by hash, each once
}

// The sizes of an index's records.
const (
	headerSize     = 12
	narrowEntry    = 16 // Watch Dogs
	wideEntry      = 20 // the later games
	longEntry      = 28 // Legion, for offsets past 16 GiB
	dependencySize = 16
)

var le = binary.LittleEndian

// Is reports whether a file begins as an index does.
func Is(head []byte) bool {
	return len(head) >= 4 && slices.Contains([]string{"3TAF", "5TAF", "FAT3", "FAT5"}, string(head[:4]))
}

// Parse reads an index. It doesn't check that the entries lie within the .dat.
func Parse(data []byte) (*Index, error) {
	game, err := gameOf(data)
	if err != nil {
		return nil, err
	}
	set := compressionSets[data[9]]
	index := &Index{Game: game}
	if game == WatchDogs {
		index.Entries, err = readNarrow(data[headerSize:], set)
	} else {
		index.Entries, err = readWide(data[headerSize:], set, game)
	}
	if err != nil {
		return nil, err
	}
	if !slices.IsSortedFunc(index.Entries, byHash) {
		slices.SortStableFunc(index.Entries, byHash)
	}
	index.Entries = slices.CompactFunc(index.Entries, func(a, b Entry) bool { return a.Hash == b.Hash })
	return index, nil
}

func byHash(a, b Entry) int { return cmp.Compare(a.Hash, b.Hash) }

// Find returns the place of a hash among the entries.
func (x *Index) Find(hash Hash) (int, bool) {
	return slices.BinarySearchFunc(x.Entries, hash, func(e Entry, hash Hash) int { return cmp.Compare(e.Hash, hash) })
}

var errCutShort = errors.New("the index is cut short")

func gameOf(data []byte) (*Game, error) {
	switch {
	case !Is(data):
		return nil, errors.New("it is not the index of a Watch Dogs archive")
	case len(data) < headerSize:
		return nil, errCutShort
	case data[0] == 'F':
		return nil, errors.New("the index is a console's, and only those of the PC games can be read")
	}
	version := le.Uint32(data[4:])
	for _, game := range Games {
		if string(data[:4]) == game.magic && version == game.version {
			return game, nil
		}
	}
	return nil, fmt.Errorf("the index has version %d, which none of the three games is known to use", version)
}

// table splits a count and that many records from the data.
func table(data []byte, recordSize int, what string) (records, rest []byte, err error) {
	if len(data) < 4 {
		return nil, nil, errCutShort
	}
	count := le.Uint32(data)
	data = data[4:]
	if room := len(data) / recordSize; uint64(count) > uint64(room) {
		return nil, nil, fmt.Errorf("the index counts %d %s, but has room for %d", count, what, room)
	}
	size := int(count) * recordSize
	return data[:size], data[size:], nil
}

func readNarrow(data []byte, set []Scheme) ([]Entry, error) {
	records, _, err := table(data, narrowEntry, "entries")
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, 0, len(records)/narrowEntry)
	for record := range slices.Chunk(records, narrowEntry) {
		sizeAndScheme := le.Uint32(record[4:])
		offsetAndStored := le.Uint64(record[8:])
		entries = append(entries, settled(Entry{
			Hash:       Hash(le.Uint32(record)),
			Offset:     offsetAndStored >> 29,
			StoredSize: uint32(offsetAndStored % (1 << 29)),
			Size:       sizeAndScheme >> 3,
			Scheme:     schemeOf(set, sizeAndScheme%8),
		}))
	}
	return entries, nil
}

func readWide(data []byte, set []Scheme, game *Game) ([]Entry, error) {
	const archiveHashSize = 8
	dependencies, data, err := table(data[min(archiveHashSize, len(data)):], dependencySize, "dependencies")
	if err != nil {
		return nil, err
	}
	if game == WatchDogs2 && len(dependencies) > 0 {
		return nil, errors.New("the index lists dependencies, whose layout in Watch Dogs 2 is not known")
	}
	records, data, err := table(data, wideEntry, "entries")
	if err != nil {
		return nil, err
	}
	var long []byte
	if game == Legion {
		long, _, err = table(data, longEntry, "long entries")
		if err != nil {
			return nil, err
		}
	}
	entries := make([]Entry, 0, len(records)/wideEntry)
	for record := range slices.Chunk(records, wideEntry) {
		offsetAndStored := le.Uint64(record[8:])
		sizeAndScheme := le.Uint32(record[16:])
		entry := Entry{
			Hash:       Hash(le.Uint64(record)),
			Offset:     offsetAndStored >> 30,
			StoredSize: uint32(offsetAndStored % (1 << 30)),
			Size:       sizeAndScheme >> 2,
			Scheme:     schemeOf(set, sizeAndScheme%4),
		}
		if game == Legion && offsetAndStored == math.MaxUint64 {
			entry, err = readLong(long, sizeAndScheme, entry.Hash, set)
			if err != nil {
				return nil, err
			}
		}
		entries = append(entries, settled(entry))
	}
	return entries, nil
}

func readLong(records []byte, number uint32, hash Hash, set []Scheme) (Entry, error) {
	if count := len(records) / longEntry; uint64(number) >= uint64(count) {
		return Entry{}, fmt.Errorf("the index refers to long entry %d, but has %d", number, count)
	}
	record := records[int(number)*longEntry:]
	if Hash(le.Uint64(record)) != hash {
		return Entry{}, fmt.Errorf("the index refers to long entry %d, which is another file's", number)
	}
	return Entry{
		Hash:       hash,
		StoredSize: le.Uint32(record[8:]),
		Size:       le.Uint32(record[12:]),
		Offset:     le.Uint64(record[16:]),
		Scheme:     schemeOf(set, le.Uint32(record[24:])),
	}, nil
}

// settled gives a stored entry its size, which the first two games leave at 0.
func settled(entry Entry) Entry {
	if entry.Scheme == Stored {
		entry.Size = entry.StoredSize
	}
	return entry
}
