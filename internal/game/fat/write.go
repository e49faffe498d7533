package fat

import (
	"fmt"
	"math"
	"slices"
)

// Alignment is the boundary on which files begin in a .dat.
const Alignment = 16

// Bytes returns the index as a file, with its entries sorted, and without dependencies or language records.
func (x *Index) Bytes() ([]byte, error) {
	game := x.Game
	data := le.AppendUint32([]byte(game.magic), game.version)
	data = append(data, game.flags[:]...)
	if game != WatchDogs {
		const noArchiveHash = math.MaxUint64
		data = le.AppendUint64(data, noArchiveHash)
		data = le.AppendUint32(data, 0) // dependencies
	}
	data = le.AppendUint32(data, uint32(len(x.Entries)))
	var long []byte
	for _, entry := range slices.SortedFunc(slices.Values(x.Entries), byHash) {
		scheme := slices.Index(compressionSets[game.flags[1]], entry.Scheme)
		if entry.Scheme == Stored && game != Legion {
			entry.Size = 0
		}
		largest := max(entry.Size, entry.StoredSize)
		switch {
		case scheme < 0:
			return nil, fmt.Errorf("%s has no %s entries", game.Name, entry.Scheme)
		case game == WatchDogs && largest < 1<<29 && entry.Offset < 1<<35:
			data = le.AppendUint32(data, uint32(entry.Hash))
			data = le.AppendUint32(data, entry.Size<<3|uint32(scheme))
			data = le.AppendUint64(data, entry.Offset<<29|uint64(entry.StoredSize))
		case game != WatchDogs && largest < 1<<30 && entry.Offset < 1<<34:
			data = le.AppendUint64(data, uint64(entry.Hash))
			data = le.AppendUint64(data, entry.Offset<<30|uint64(entry.StoredSize))
			data = le.AppendUint32(data, entry.Size<<2|uint32(scheme))
		case game == Legion:
			data = le.AppendUint64(data, uint64(entry.Hash))
			data = le.AppendUint64(data, math.MaxUint64)
			data = le.AppendUint32(data, uint32(len(long)/longEntry))
			long = appendLong(long, entry, scheme)
		default:
			return nil, fmt.Errorf("a file of %d bytes at offset %d is beyond an archive of %s", largest, entry.Offset, game.Name)
		}
	}
	if game == Legion {
		data = le.AppendUint32(data, uint32(len(long)/longEntry))
		data = append(data, long...)
	}
	return le.AppendUint32(data, 0), nil // language records
}

func appendLong(records []byte, entry Entry, scheme int) []byte {
	records = le.AppendUint64(records, uint64(entry.Hash))
	records = le.AppendUint32(records, entry.StoredSize)
	records = le.AppendUint32(records, entry.Size)
	records = le.AppendUint64(records, entry.Offset)
	return le.AppendUint32(records, uint32(scheme))
}
