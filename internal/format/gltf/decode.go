package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/hkxkit/hkxkit/internal/base/limit"
)

// Each placed shape may bring its own positions, normals, texture coordinates and indices.
const maxElements = 4 * limit.PlacedShapes

var errTooManyParts = fmt.Errorf("the model has more than %d objects, or %d parts of them; export only the collision", limit.PlacedShapes, maxElements)

// decoder fills structs from valid JSON. It does two things that json.Unmarshal doesn't: a key must match in letter case,
// as glTF demands, and elements are counted as they come, since two bytes of JSON can ask for a hundred of memory.
type decoder struct {
	tokens  *json.Decoder
	path    []string                        // the keys that lead to the value in hand
	fields  map[reflect.Type]map[string]int // each struct's fields, by key
	structs map[reflect.Type]int            // how many of each have been made
}

func decodeDocument(text []byte) (*document, error) {
	d := decoder{
		tokens:  json.NewDecoder(bytes.NewReader(text)),
		fields:  map[reflect.Type]map[string]int{},
		structs: map[reflect.Type]int{},
	}
	d.tokens.UseNumber()
	doc := new(document)
	return doc, d.next(reflect.ValueOf(doc).Elem())
}

// next reads the next value. A null leaves the target as it is.
func (d *decoder) next(target reflect.Value) error {
	if target.Type() == reflect.TypeFor[json.RawMessage]() {
		return d.tokens.Decode(target.Addr().Interface())
	}
	token, err := d.tokens.Token()
	if err != nil || token == nil {
		return err
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	kind := target.Kind()
	switch {
	case token == json.Delim('{') && (kind == reflect.Struct || kind == reflect.Map):
		return d.object(target)
	case token == json.Delim('[') && kind == reflect.Slice:
		return d.list(target)
	case token == json.Delim('[') && kind == reflect.Array:
		return d.fixedList(target)
	case setScalar(target, token):
		return nil
	}
	return d.mismatch(describe(token))
}

// setScalar reports whether the token fits the target.
func setScalar(target reflect.Value, token json.Token) bool {
	number, isNumber := token.(json.Number)
	if !isNumber {
		value := reflect.ValueOf(token)
		fits := value.Type() == target.Type()
		if fits {
			target.Set(value)
		}
		return fits
	}
	x, err := number.Float64()
	isNatural := x >= 0 && x <= math.MaxInt32 && x == math.Trunc(x) // glTF allows 3.0 for 3
	switch {
	case err != nil:
		return false
	case target.CanFloat():
		target.SetFloat(x)
	case target.CanInt() && isNatural:
		target.SetInt(int64(x))
	default:
		return false
	}
	return true
}

func (d *decoder) object(target reflect.Value) error {
	if err := d.count(target.Type()); err != nil {
		return err
	}
	for d.tokens.More() {
		token, err := d.tokens.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string) // valid JSON has nothing else here
		d.path = append(d.path, key)
		if target.Kind() == reflect.Map {
			err = d.entry(target, key)
		} else {
			err = d.field(target, key)
		}
		if err != nil {
			return err
		}
		d.path = d.path[:len(d.path)-1]
	}
	return d.close()
}

func (d *decoder) count(kind reflect.Type) error {
	most := maxElements
	if kind == reflect.TypeFor[node]() {
		most = limit.PlacedShapes
	}
	d.structs[kind]++
	if d.structs[kind] > most {
		return errTooManyParts
	}
	return nil
}

func (d *decoder) entry(target reflect.Value, key string) error {
	if target.IsNil() {
		target.Set(reflect.MakeMap(target.Type()))
	}
	value := reflect.New(target.Type().Elem()).Elem()
	if err := d.next(value); err != nil {
		return err
	}
	target.SetMapIndex(reflect.ValueOf(key), value)
	return nil
}

func (d *decoder) field(target reflect.Value, key string) error {
	index, known := d.fieldsOf(target.Type())[key]
	if !known {
		return d.tokens.Decode(new(ignored))
	}
	field := target.Field(index)
	field.SetZero() // of a key that repeats, the last counts
	return d.next(field)
}

func (d *decoder) fieldsOf(kind reflect.Type) map[string]int {
	if fields, known := d.fields[kind]; known {
		return fields
	}
	fields := map[string]int{}
	for i := range kind.NumField() {
		field := kind.Field(i)
		key, tagged := field.Tag.Lookup("json")
		if !tagged {
			key = strings.ToLower(field.Name[:1]) + field.Name[1:]
		}
		fields[key] = i
	}
	d.fields[kind] = fields
	return fields
}

// ignored takes any value, and keeps nothing.
type ignored struct{}

func (*ignored) UnmarshalJSON([]byte) error { return nil }

func (d *decoder) list(target reflect.Value) error {
	target.Set(reflect.MakeSlice(target.Type(), 0, 0))
	for i := 0; d.tokens.More(); i++ {
		if i == maxElements {
			return errTooManyParts
		}
		target.Grow(1)
		target.SetLen(i + 1)
		if err := d.next(target.Index(i)); err != nil {
			return err
		}
	}
	return d.close()
}

func (d *decoder) fixedList(target reflect.Value) error {
	for i := range target.Len() {
		if !d.tokens.More() {
			return d.mismatch(fmt.Sprint("a list of fewer than ", target.Len()))
		}
		if err := d.next(target.Index(i)); err != nil {
			return err
		}
	}
	if d.tokens.More() {
		return d.mismatch(fmt.Sprint("a list of more than ", target.Len()))
	}
	return d.close()
}

// close reads the bracket that ends an object or a list.
func (d *decoder) close() error {
	_, err := d.tokens.Token()
	return err
}

func (d *decoder) mismatch(found string) error {
	return fmt.Errorf("the field %.80q can't be %s; export the model as glTF 2.0", strings.Join(d.path, "."), found)
}

func describe(token json.Token) string {
	switch token {
	case json.Delim('{'):
		return "an object"
	case json.Delim('['):
		return "a list"
	}
	return fmt.Sprintf("%.20q", fmt.Sprint(token))
}
