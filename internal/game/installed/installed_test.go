package installed_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hkxkit/hkxkit/internal/game/fat"
	"github.com/hkxkit/hkxkit/internal/game/installed"
	"github.com/hkxkit/hkxkit/internal/testkit/standin"
)

func TestGamesOfBothLaunchers(t *testing.T) {
	empty := standin.Game{"common": {}}
	steam := t.TempDir()
	library := t.TempDir()
	oldLibrary := t.TempDir()
	inSteam := func(library string, id int, game *fat.Game, name string) string {
		manifest := fmt.Sprintf("\"AppState\"\r\n{\r\n\t\"appid\"\t\t\"%d\"\r\n\t\"installdir\"\t\t%q\r\n}\r\n", id, name)
		standin.Write(t, library, map[string][]byte{fmt.Sprintf("steamapps/appmanifest_%d.acf", id): []byte(manifest)})
		folder := filepath.Join(library, "steamapps", "common", name)
		standin.Write(t, folder, empty.Files(game))
		return folder
	}
	standin.Write(t, steam, map[string][]byte{
		"config/libraryfolders.vdf":    fmt.Appendf(nil, "\"libraryfolders\"\n{\n\"0\"\n{\n\"path\" %q\n\"apps\"\n{\n\"243470\" \"15\"\n}}}", library),
		"steamapps/libraryfolders.vdf": fmt.Appendf(nil, "\"LibraryFolders\"\n{\n\t\"1\"\t\t%q\n}", oldLibrary),
	})
	want := []installed.Game{
		{Name: "Watch Dogs", Path: inSteam(library, 243470, fat.WatchDogs, "Watch_Dogs")},
		{Name: "Watch Dogs 2", Path: inSteam(steam, 447040, fat.WatchDogs2, "Watch_Dogs2")},
		{Name: "Watch Dogs: Legion", Path: empty.Install(t, fat.Legion)},
		{Name: "Watch Dogs: Legion", Path: inSteam(oldLibrary, 2239550, fat.Legion, "Watch Dogs Légion")},
	}
	const installs = `SOFTWARE\Ubisoft\Launcher\Installs\`
	values := map[string][]string{
		`SOFTWARE\Valve\Steam:SteamPath`: {filepath.ToSlash(steam)},
		installs + "541:InstallDir":      {filepath.ToSlash(want[0].Path) + "/"}, // Ubisoft lists Steam's copy too
		installs + "2688:InstallDir":     {t.TempDir(), ""},                      // left over from a game that was removed
		installs + "3353:InstallDir":     {want[2].Path, want[2].Path},
	}
	if got := installed.Find(func(key, value string) []string { return values[key+":"+value] }); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := installed.Find(func(_, _ string) []string { return nil }); got != nil {
		t.Errorf("without a registry, got %v", got)
	}
}
