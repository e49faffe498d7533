// Package addon installs the add-on's zip into real Blender, and runs the tests in blender/tests there.
package addon
