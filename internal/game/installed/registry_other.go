//go:build !windows

package installed

// SystemRegistry is this computer's [Registry]. Only Windows has one.
func SystemRegistry(_, _ string) []string { return nil }
