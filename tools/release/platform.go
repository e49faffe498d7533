package main

import "runtime"

// platform is a system, by the names that Go, our archives, Python's wheels and Blender's manifests give it.
type platform struct {
	os, arch                string
	archive, wheel, blender string
}

// The program links to no C library, so one Linux wheel serves glibc and musl. Go 1.26 needs macOS 12.
var platforms = []platform{
	{os: "windows", arch: "amd64", archive: "windows-amd64", wheel: "win_amd64", blender: "windows-x64"},
	{os: "linux", arch: "amd64", archive: "linux-amd64", wheel: "manylinux2014_x86_64.musllinux_1_1_x86_64", blender: "linux-x64"},
	{os: "linux", arch: "arm64", archive: "linux-arm64", wheel: "manylinux2014_aarch64.musllinux_1_1_aarch64", blender: "linux-arm64"},
	{os: "darwin", arch: "amd64", archive: "macos-amd64", wheel: "macosx_12_0_x86_64", blender: "macos-x64"},
	{os: "darwin", arch: "arm64", archive: "macos-arm64", wheel: "macosx_12_0_arm64", blender: "macos-arm64"},
}

// here returns this computer's platform. On one that gets no release, a wheel is only ever installed where it was built.
func here() platform {
	for _, p := range platforms {
		if p.os == runtime.GOOS && p.arch == runtime.GOARCH {
			return p
		}
	}
	name := runtime.GOOS + "-" + runtime.GOARCH
	return platform{os: runtime.GOOS, arch: runtime.GOARCH, archive: name, wheel: "any", blender: name}
}

func (p platform) program() string {
	if p.os == "windows" {
		return "hkx.exe"
	}
	return "hkx"
}
