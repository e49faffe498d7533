package hkxkit

import (
	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/ops/document"
)

// The kinds of error, for [errors.Is]. An error of the file system keeps its own kind, such as [io/fs.ErrNotExist].
// Where a message says "the option Scale", it means the field of that name among the call's options.
var (
	ErrNotHavok     = fault.ErrNotHavok     // the file holds no Havok objects
	ErrDamaged      = fault.ErrDamaged      // the file is cut short, or contradicts itself
	ErrNoCompendium = fault.ErrNoCompendium // the file's class descriptions can't be found
	ErrTooLarge     = fault.ErrTooLarge     // an input is past one of the limits
	ErrBadModel     = fault.ErrBadModel     // a model can't be read
	ErrBadOption    = fault.ErrBadOption    // an option or an argument can't be meant, whatever the file
	ErrRefused      = fault.ErrRefused      // this can't be done with this file
	ErrNoMatch      = fault.ErrNoMatch      // a name or a pattern matches nothing
	ErrExists       = fault.ErrExists       // an output is already there
	ErrIsInput      = fault.ErrIsInput      // an output would replace an input

	// ErrRenderModel is the case of [ErrNotHavok] where the file is a game's .xbg, which [OpenModel] may read.
	ErrRenderModel = document.ErrIsRenderModel
)

func badOption(err error) error { return fault.Mark(ErrBadOption, err) }
func refusal(err error) error   { return fault.Default(ErrRefused, err) }
