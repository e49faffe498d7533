package cli

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hkxkit/hkxkit"
	"github.com/hkxkit/hkxkit/internal/ops/fields"
	"github.com/hkxkit/hkxkit/internal/ops/report"
	"github.com/hkxkit/hkxkit/internal/testkit/promise"
)

func commands() []*cobra.Command {
	root := (&app{}).rootCommand()
	// A hidden command is no promise.
	shown := slices.DeleteFunc(slices.Clone(root.Commands()), func(c *cobra.Command) bool { return c.Hidden })
	return append(shown, root)
}

func TestCommandsAndFlagsKeepTheirPromises(t *testing.T) {
	var lines []string
	for _, command := range commands() {
		lines = append(lines, command.CommandPath())
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			line := command.CommandPath() + " --" + flag.Name + " " + flag.Value.Type() + "=" + flag.DefValue
			lines = append(lines, line)
			if flag.Shorthand != "" {
				lines = append(lines, line+" as -"+flag.Shorthand)
			}
		})
	}
	promise.Keep(t, "testdata/flags.txt", lines)
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, command := range commands() {
		if !strings.Contains(command.Example, command.CommandPath()+" ") {
			t.Errorf("the help of %s has no example of it", command.CommandPath())
		}
	}
}

func TestJSONFieldsKeepTheirPromises(t *testing.T) {
	var lines []string
	for name, result := range map[string]any{
		"info": report.Info{}, "census": &report.Census{}, "export": exportReport{}, "export-folder": folderExportReport{}, "verify": verifyReport{},
		"edit": editReport{}, "set": setReport{}, "diff": diffReport{}, "dump-classes": fields.Classes{}, "edit-folder": folderEditReport{},
		"info-model": report.ModelInfo{}, "find": findReport{}, "unpack": unpackReport{}, "pack": hkxkit.PackReport{},
	} {
		lines = append(lines, jsonFields(name, reflect.TypeOf(result), nil)...)
	}
	promise.Keep(t, "testdata/json.txt", lines)
}

// jsonFields returns a line for each value within a type: its path, and what JSON makes of it.
func jsonFields(path string, t reflect.Type, within []reflect.Type) (lines []string) {
	switch kind := t.Kind(); {
	case slices.Contains(within, t):
		return []string{path + " nests"}
	case kind == reflect.Pointer:
		return jsonFields(path, t.Elem(), within)
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return []string{path + " any"}
	case kind == reflect.Slice || kind == reflect.Array:
		return jsonFields(path+"[]", t.Elem(), within)
	case kind == reflect.Map:
		return jsonFields(path+"{}", t.Elem(), within)
	case kind == reflect.String || kind == reflect.Bool:
		return []string{path + " " + kind.String()}
	case kind != reflect.Struct:
		return []string{path + " number"}
	}
	for field := range t.Fields() {
		if name, options, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() {
			if options != "" {
				name += "?"
			}
			lines = append(lines, jsonFields(path+"."+name, field.Type, append(within, t))...)
		}
	}
	return lines
}
