package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"reflect"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/base/words"
)

// plain returns a value of the library as maps and lists, with its fields named as Python would: convex_radius.
// Unlike package json it never fails, so a damaged file's NaN costs one number, which becomes null.
func plain(value any) any { return plainValue(reflect.ValueOf(value)) }

func plainValue(v reflect.Value) any {
	if !v.IsValid() {
		return nil
	}
	switch value := v.Interface().(type) {
	case json.RawMessage:
		return value
	case error:
		return failureOf(value)
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return plainValue(v.Elem())
	case reflect.Float32, reflect.Float64:
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			return nil
		}
	case reflect.Slice, reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = plainValue(v.Index(i))
		}
		return list
	case reflect.Struct:
		fields := map[string]any{}
		addFields(fields, v)
		return fields
	}
	return v.Interface()
}

// messageFields name the fields whose text may speak of the library's options.
var messageFields = map[string]bool{"Warnings": true, "Message": true, "Detail": true, "Notes": true, "NotCarried": true}

func addFields(fields map[string]any, v reflect.Value) {
	for field, value := range v.Fields() {
		switch {
		case field.Anonymous:
			addFields(fields, reflect.Indirect(value))
		case !field.IsExported():
		case messageFields[field.Name]:
			fields[words.LowerCase(field.Name, "_")] = allWithKeywords(plainValue(value))
		default:
			fields[words.LowerCase(field.Name, "_")] = plainValue(value)
		}
	}
}

// keywordsByOption holds the options whose names Python keeps for itself.
var keywordsByOption = map[string]string{"As": "kind", "For": "manager"}

// withKeywords turns the library's "the option MaxHulls" into Python's "the option max_hulls".
func withKeywords(message string) string {
	return words.RenameOptions(message, func(option, value string) string {
		if value != "" {
			value = "=" + value
		}
		return "the option " + cmp.Or(keywordsByOption[option], words.LowerCase(option, "_")) + value
	})
}

func allWithKeywords(value any) any {
	switch typed := value.(type) {
	case string:
		return withKeywords(typed)
	case []any:
		for i, element := range typed {
			typed[i] = allWithKeywords(element)
		}
	}
	return value
}

// failure is an error, whose kind chooses Python's exception.
type failure struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

// kinds is in the order in which an error that has several is classed.
var kinds = []struct {
	name string
	err  error
}{
	{"cancelled", context.Canceled},
	{"not found", fs.ErrNotExist},
	{"bad option", hkxkit.ErrBadOption},
	{"no match", hkxkit.ErrNoMatch},
	{"is input", hkxkit.ErrIsInput},
	{"exists", hkxkit.ErrExists},
	{"too large", hkxkit.ErrTooLarge},
	{"no compendium", hkxkit.ErrNoCompendium},
	{"not havok", hkxkit.ErrNotHavok},
	{"bad model", hkxkit.ErrBadModel},
	{"damaged", hkxkit.ErrDamaged},
	{"refused", hkxkit.ErrRefused},
}

func failureOf(err error) *failure {
	f := &failure{Kind: "other", Message: withKeywords(err.Error())}
	for _, kind := range kinds {
		if errors.Is(err, kind.err) {
			f.Kind = kind.name
			break
		}
	}
	return f
}

// asJSON is for the reports that Python hands on as the command prints them.
func asJSON(report any) (any, error) {
	data, err := json.Marshal(report)
	return json.RawMessage(data), err
}
