package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// archive holds the program, the manual and the examples, in one folder.
func (b *build) archive() (string, []byte, error) {
	folder := "hkxkit-" + b.version + "-" + b.platform.archive
	all := files{folder + "/" + b.platform.program(): b.program}
	all.add(folder, b.licences)
	for _, root := range []string{"README.md", "docs", "examples"} {
		found, err := b.read(root)
		if err != nil {
			return "", nil, err
		}
		all.add(folder, found)
	}
	if b.platform.os == "windows" {
		data, err := all.zip()
		return folder + ".zip", data, err
	}
	data, err := all.tarGzip()
	return folder + ".tar.gz", data, err
}

// pythonPackage returns the folder hkxkit, with the program inside it.
func (b *build) pythonPackage() (files, error) {
	all, err := b.read("python/hkxkit")
	all["hkxkit/bin/"+b.platform.program()] = b.program
	return all, err
}

const wheelMetadata = `Metadata-Version: 2.1
Name: hkxkit
Version: %s
Summary: Open, export, edit and rebuild the Havok collision files of Watch Dogs
License: MIT
Requires-Python: >=3.10
Classifier: Typing :: Typed
`

func (b *build) wheel() (string, []byte, error) {
	all, err := b.pythonPackage()
	if err != nil {
		return "", nil, err
	}
	version := pythonVersion(b.version)
	info := "hkxkit-" + version + ".dist-info"
	all.add(info, b.licences)
	all[info+"/METADATA"] = fmt.Appendf(nil, wheelMetadata, version)
	all[info+"/entry_points.txt"] = []byte("[console_scripts]\nhkx = hkxkit.__main__:main\n")
	description := []byte("Wheel-Version: 1.0\nGenerator: hkxkit\nRoot-Is-Purelib: false\n")
	for tag := range strings.SplitSeq(b.platform.wheel, ".") {
		description = fmt.Appendf(description, "Tag: py3-none-%s\n", tag)
	}
	all[info+"/WHEEL"] = description
	var record []byte
	for _, name := range all.names() {
		sum := sha256.Sum256(all[name])
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", name, base64.RawURLEncoding.EncodeToString(sum[:]), len(all[name]))
	}
	all[info+"/RECORD"] = fmt.Appendf(record, "%s/RECORD,,\n", info)
	data, err := all.zip()
	return "hkxkit-" + version + "-py3-none-" + b.platform.wheel + ".whl", data, err
}

const addOnFolder = "hkxkit_blender"

// addOn holds the add-on with the Python package inside it, in one folder, which both Blender 3.4 and 4.2 take.
func (b *build) addOn() (string, []byte, error) {
	all, err := b.read("blender/" + addOnFolder)
	if err != nil {
		return "", nil, err
	}
	library, err := b.pythonPackage()
	if err != nil {
		return "", nil, err
	}
	all.add(addOnFolder, library)
	all.add(addOnFolder, b.licences)
	// Make Collision builds on this, and takes the shapes out again.
	if all[addOnFolder+"/carrier.hkx"], err = os.ReadFile(filepath.Join(b.checkout, "examples", "wd2-bench.hkx")); err != nil {
		return "", nil, err
	}
	numbers := versionNumbers(b.version)
	for _, blank := range []struct{ file, placeholder, value string }{
		{"__init__.py", `"version": (0, 0, 0)`, `"version": (` + strings.ReplaceAll(numbers, ".", ", ") + `)`},
		{"blender_manifest.toml", `version = "0.0.0"`, `version = "` + numbers + `"`},
		{"blender_manifest.toml", `platforms = []`, `platforms = ["` + b.platform.blender + `"]`},
	} {
		name := addOnFolder + "/" + blank.file
		if !bytes.Contains(all[name], []byte(blank.placeholder)) {
			return "", nil, fmt.Errorf("blender/%s lacks the placeholder %s", name, blank.placeholder)
		}
		all[name] = bytes.Replace(all[name], []byte(blank.placeholder), []byte(blank.value), 1)
	}
	data, err := all.zip()
	return "hkxkit-blender-" + b.version + "-" + b.platform.archive + ".zip", data, err
}

var (
	threeNumbers = regexp.MustCompile(`^v?(\d+\.\d+\.\d+)`)
	preRelease   = regexp.MustCompile(`-(a|b|rc)\.?(\d+)$`)
)

// versionNumbers returns the 1.2.3 of v1.2.3-rc1, or 0.0.0 for a version without numbers.
func versionNumbers(version string) string {
	if parts := threeNumbers.FindStringSubmatch(version); parts != nil {
		return parts[1]
	}
	return "0.0.0"
}

// pythonVersion spells v1.2.3-rc1 as 1.2.3rc1.
func pythonVersion(version string) string {
	if parts := preRelease.FindStringSubmatch(version); parts != nil {
		return versionNumbers(version) + parts[1] + parts[2]
	}
	return versionNumbers(version)
}
