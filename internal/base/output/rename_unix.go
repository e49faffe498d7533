//go:build unix

package output

import "syscall"

// rename is os.Rename without its look at the target, which Check has had.
func rename(from, to string) error {
	for {
		if err := syscall.Rename(from, to); err != syscall.EINTR { //nolint:errorlint // a system call's error is never wrapped
			return err
		}
	}
}
