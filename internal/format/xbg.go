package format

import (
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/base/limit"
	"github.com/hkxkit/hkxkit/internal/game/xbg"
	"github.com/hkxkit/hkxkit/internal/scene"
)

func readXBG(model io.Reader, size int64, at place) (*scene.Model, error) {
	data, err := readWhole(model, size)
	if err != nil {
		return nil, err
	}
	return xbg.Read(data, func() ([]byte, error) {
		if at.folder == nil {
			return nil, fs.ErrNotExist
		}
		stem := strings.TrimSuffix(at.name, path.Ext(at.name))
		levels := input.In(at.folder, stem+xbg.LevelsEnding)
		if shouted := input.In(at.folder, stem+strings.ToUpper(xbg.LevelsEnding)); !levels.IsFile() && shouted.IsFile() {
			levels = shouted
		}
		return levels.Read(limit.ModelBytes)
	})
}
