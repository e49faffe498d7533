package cli_test

import (
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

// writeArchive is the scripts' "archive GAME STEM PATH=FILE...", which writes STEM.fat and STEM.dat.
// An entry is compressed as the game's are. For the FILE "oodle" it claims that scheme instead.
func writeArchive(ts *testscript.TestScript, _ bool, args []string) {
	game := fat.GameCalled(args[0])
	files := standin.Archive{}
	for _, arg := range args[2:] {
		path, source, _ := strings.Cut(arg, "=")
		files[path] = standin.Packed{Stored: []byte(source), Size: 1000, Scheme: fat.Oodle}
		if source != "oodle" {
			files[path] = standin.Compressed(game, []byte(ts.ReadFile(source)))
		}
	}
	index, data := files.Pair(game)
	ts.Check(standin.WriteTo(ts.MkAbs("."), map[string][]byte{args[1] + ".fat": index, args[1] + ".dat": data}))
}
