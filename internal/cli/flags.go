package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hkxkit/hkxkit/internal/base/words"
)

// flagsByOption holds the library's options whose flag is not their name in lower case with hyphens.
var flagsByOption = map[string]string{"Overwrite": "force", "Surfaces": "surface"}

// withFlags turns the library's "the option MaxHulls" into the command's "--max-hulls".
func withFlags(message string) string {
	return words.RenameOptions(message, func(option, value string) string {
		flag, irregular := flagsByOption[option]
		if !irregular {
			flag = words.LowerCase(option, "-")
		}
		return strings.TrimSpace("--" + flag + " " + value)
	})
}

// allWithFlags is withFlags for a list of a JSON report, which is never null.
func allWithFlags(messages []string) []string {
	translated := make([]string, len(messages))
	for i, message := range messages {
		translated[i] = withFlags(message)
	}
	return translated
}

// positiveMark is the annotation of a flag for which the library would take 0 to mean its default.
const positiveMark = "positive"

// positive makes the command refuse a 0 for these flags, rather than silently use the default.
func positive(command *cobra.Command, flags ...string) {
	for _, flag := range flags {
		cobra.CheckErr(command.Flags().SetAnnotation(flag, positiveMark, []string{"true"}))
	}
}

func refuseZeros(command *cobra.Command) (err error) {
	command.Flags().Visit(func(flag *pflag.Flag) {
		value, _ := strconv.ParseFloat(flag.Value.String(), 64) // only numbers are marked
		if flag.Annotations[positiveMark] != nil && value == 0 {
			err = usagef("--%s must be a positive number, not 0", flag.Name)
		}
	})
	return err
}

// explainBadValue replaces the flag parser's words for a number that it can't read.
func explainBadValue(_ *cobra.Command, err error) error {
	bad, isValue := errors.AsType[*pflag.InvalidValueError](err)
	if !isValue {
		return err
	}
	flag := bad.GetFlag()
	switch flag.Value.Type() {
	case "float64":
		return usagef("--%s takes a number such as 0.5, with a point and without a unit, not %q", flag.Name, bad.GetValue())
	case "int":
		return usagef("--%s takes a whole number in plain digits, such as 1500, not %q", flag.Name, bad.GetValue())
	}
	return err
}

// offer gives a flag's values to shell completion.
func offer(command *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// needs returns a check for the arguments that a command names. A last name that ends in "..." can repeat.
func needs(names ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return usagef("%s needs %s", command.CommandPath(), strings.TrimSuffix(names[len(args)], "..."))
		}
		if len(args) > len(names) && !strings.HasSuffix(names[len(names)-1], "...") {
			return usagef("%s was given %q too many; put a path with spaces in quotes", command.CommandPath(), args[len(names)])
		}
		return nil
	}
}
