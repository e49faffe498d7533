package output

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"syscall"

	"github.com/hkxkit/hkxkit/internal/base/fault"
)

// Windows' error codes, which package syscall doesn't name.
const (
	errorAccessDenied     syscall.Errno = 5
	errorSharingViolation syscall.Errno = 32
	errorLockViolation    syscall.Errno = 33
	errorInvalidName      syscall.Errno = 123
	errorUserMappedFile   syscall.Errno = 1224
)

func unwritable(path string, err error) error {
	return fmt.Errorf("%s: can't be written: %w; %s", path, fault.Cause(err), remedy(err, runtime.GOOS))
}

func remedy(err error, system string) string {
	if code, found := errors.AsType[syscall.Errno](err); found && system == "windows" {
		switch code {
		case errorSharingViolation, errorLockViolation, errorUserMappedFile:
			return "another program holds it open; close that program, or give another name"
		case errorAccessDenied:
			// Replacing a file that is open gives this code too.
			return "close any program that holds it open, and check that the folder may be written to"
		case errorInvalidName:
			return `give a name without any of < > : " | ? *`
		}
	}
	switch {
	case errors.Is(err, syscall.ENOTDIR):
		return "a file stands where its folder should be; give another path"
	case errors.Is(err, syscall.ENAMETOOLONG):
		return "give a shorter name"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return "choose a folder that you may write to"
	}
	return "check that the disk has room and that the folder may be written to"
}
