package mod

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"
	"time"

	"github.com/hkxkit/hkxkit/internal/base/output"
	"github.com/hkxkit/hkxkit/internal/game/fat"
)

const (
	description = "Packed with hkxkit."
	version     = "1.0.0"
)

var notInAnID = regexp.MustCompile(`[^a-z0-9]+`)

// ID returns the name of the mod's folder and archive for NexusTools.
func (m Mod) ID() string {
	const longest = 60
	id := strings.Trim(notInAnID.ReplaceAllString(strings.ToLower(m.Name), "_"), "_")
	if id == "" || len(id) > longest {
		// Names in other scripts must still differ from each other.
		return fmt.Sprintf("mod_%08x", crc32.ChecksumIEEE([]byte(m.Name)))
	}
	if output.IsGameArchive(id+".fat") || !fat.IsPortable(id) {
		return id + "_mod"
	}
	return id
}

type modConfig struct {
	FriendlyID    string   `json:"friendlyId"`
	Name          string   `json:"name"`
	Author        string   `json:"author"`
	Description   string   `json:"description"`
	Version       string   `json:"version"`
	ModProfileURL string   `json:"modProfileUrl"`
	ConfigVersion int      `json:"configVersion"`
	Packs         []string `json:"packs"`
}

// NexusTools returns the mod as a zip with modconfig.json and one archive.
func (m Mod) NexusTools() ([]byte, error) {
	index, data, err := m.Archive()
	if err != nil {
		return nil, err
	}
	id := m.ID()
	config, err := json.MarshalIndent(modConfig{
		FriendlyID: id, Name: m.Name, Author: m.Author, Description: description, Version: version, ConfigVersion: 1, Packs: []string{id},
	}, "", "  ")
	if err != nil {
		return nil, err
	}
	return zipped([]File{{Name: "modconfig.json", Data: config}, {Name: id + ".fat", Data: index}, {Name: id + ".dat", Data: data}})
}

type packageInfo struct {
	XMLName     xml.Name `xml:"ModPackageInfo"`
	Name        string
	Description string
	Version     string
	Author      string `xml:"Author>Name"`
}

// DisruptManager returns the mod as a zip with info.xml and each file at its path in the game.
func (m Mod) DisruptManager() ([]byte, error) {
	files, err := m.hashedFiles()
	if err != nil {
		return nil, err
	}
	info, err := xml.MarshalIndent(packageInfo{Name: m.Name, Description: description, Version: version, Author: m.Author}, "", "  ")
	if err != nil {
		return nil, err
	}
	members := []File{{Name: "info.xml", Data: append([]byte(xml.Header), info...)}}
	for _, f := range files {
		member := f.file
		// The manager takes the hash from the name, so a companion needs its own.
		if unnamed, isHash := fat.ParseUnnamed(member.Name); isHash && unnamed.Hash != f.hash {
			member.Name = fat.UnnamedFolder + "/" + m.Game.Format(f.hash) + ".bin"
		}
		members = append(members, member)
	}
	return zipped(members)
}

var managersOwn = regexp.MustCompile(`^(?i:info\.xml|partial\.xml|\d\d\.jpg|modconfig\.json)$`)

// IsManagersOwn reports whether a name means something to a mod manager, and so is no file of the game.
func IsManagersOwn(name string) bool { return managersOwn.MatchString(name) }

func zipped(files []File) ([]byte, error) {
	earliest := time.Date(1980, time.January, 1, 12, 0, 0, 0, time.UTC)
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, file := range files {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: earliest})
		if err != nil {
			return nil, err
		}
		if _, err := member.Write(file.Data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
