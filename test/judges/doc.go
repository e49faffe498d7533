// Package judges holds the tests in which outside programs judge what hkx writes: Blender, and the Khronos glTF validator.
// They skip where those are not installed, except in CI.
package judges
