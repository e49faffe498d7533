package bridge

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/fault"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

type method func(c *call, arguments json.RawMessage) (any, error)

var methods = map[string]method{
	"open":         taking(open),
	"open model":   taking(openModel),
	"export model": taking(exportModel),
	"outline":      on(outline),
	"model":        on(model),
	"bytes":        on(fileBytes),
	"info":         on(info),
	"dump":         on(dump),
	"diff":         on(diff),
	"verify":       on(verify),
	"save":         on(save),
	"export":       on(export),

	"edit":   on(edit),
	"inject": on(inject),
	"build":  on(build),

	"clips":  on(clips),
	"sample": on(sample),
	"play":   on(play),
	"pose":   on(pose),

	"open folder":   taking(openFolder),
	"names":         on(names),
	"open within":   on(openWithin),
	"census":        on(census),
	"export folder": on(exportFolder),
	"edit folder":   on(editFolder),

	"installed games": taking(installedGames),
	"find":            on(find),
	"unpack":          on(unpack),
	"pack":            on(pack),
}

// none stands for the arguments of a method that takes none.
type none struct{}

// taking makes a method of a function whose arguments are a struct.
func taking[A any](work func(*call, A) (any, error)) method {
	return func(c *call, sent json.RawMessage) (any, error) {
		var arguments A
		if err := decode(sent, &arguments); err != nil {
			return nil, err
		}
		return work(c, arguments)
	}
}

// on makes a method of a function that works on what a handle refers to.
func on[T, A any](work func(*call, T, A) (any, error)) method {
	type handleAndArguments struct {
		Handle int
		With   A
	}
	return taking(func(c *call, sent handleAndArguments) (any, error) {
		subject, err := held[T](c, sent.Handle)
		if err != nil {
			return nil, err
		}
		return work(c, subject, sent.With)
	})
}

// decode refuses an unknown field, so that an option that the library lacks can't pass in silence.
func decode(sent json.RawMessage, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(sent))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err); isWrongType {
		return fault.Errorf(hkxkit.ErrBadOption, "the argument %s can't be this %s; give %s", lastName(wrong.Field), wrong.Value, inPython(wrong.Type))
	}
	return err
}

// inPython says what Python must send for a Go type.
func inPython(wanted reflect.Type) string {
	switch wanted.Kind() {
	case reflect.String:
		return "a str"
	case reflect.Bool:
		return "True or False"
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "a dict"
	case reflect.Int:
		return "a whole number"
	}
	return "a whole number that is in range"
}

func lastName(path string) string {
	return words.LowerCase(path[strings.LastIndex(path, ".")+1:], "_")
}
