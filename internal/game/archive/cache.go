package archive

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/output"
)

// cacheVersion must rise whenever an entry could be judged otherwise than before.
const cacheVersion = 1

// UserCache returns the folder for what is remembered of archives, or "" when the user has no cache folder.
func UserCache() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "hkxkit")
}

// An archive's file in the cache is a line that describes the archive, a byte for each entry, and a CRC-32 of both.
func (a *archive) cachePath(cache string) string {
	sum := sha256.Sum256([]byte(input.OnDisk(a.indexPath).DiskPath()))
	return filepath.Join(cache, fmt.Sprintf("%x.contents", sum[:12]))
}

func (a *archive) cacheHeading() []byte {
	return fmt.Appendf(nil, "hkxkit contents %d, index %08x, data %d bytes of %d\n", cacheVersion, a.indexSum, a.data.Size(), a.data.ModTime().UnixNano())
}

// recall returns what the cache says of the entries, or nil when it is missing, outdated or damaged.
func (a *archive) recall(cache string) []Content {
	if cache == "" {
		return nil
	}
	heading := a.cacheHeading()
	sumAt := len(heading) + len(a.index.Entries)
	data, err := input.OnDisk(a.cachePath(cache)).Read(int64(sumAt + crc32.Size))
	if err != nil || len(data) != sumAt+crc32.Size || !bytes.HasPrefix(data, heading) {
		return nil
	}
	if binary.LittleEndian.Uint32(data[sumAt:]) != crc32.ChecksumIEEE(data[:sumAt]) {
		return nil
	}
	contents := make([]Content, len(a.index.Entries))
	for i, b := range data[len(heading):sumAt] {
		contents[i] = Content(b)
		if contents[i] >= contentKinds {
			return nil
		}
	}
	return contents
}

func (a *archive) remember(cache string, contents []Content) {
	if cache == "" {
		return
	}
	data := a.cacheHeading()
	for _, content := range contents {
		data = append(data, byte(content))
	}
	data = binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	// Without a cache, the next listing is only slower.
	_ = output.Policy{Force: true, NoSync: true}.Write(output.File{Path: a.cachePath(cache), Data: data})
}
