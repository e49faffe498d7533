package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit"
)

func (a *app) transformCommand() *cobra.Command {
	var given transformFlags
	command := &cobra.Command{
		Use:   "transform FILE...|DIR -o OUT",
		Short: "Scale, mirror, rotate or move a whole file",
		Long: `Scale, mirror, rotate or move everything in a file: shapes, bodies, joints and skeletons.
It works on the file's own axes, where Z is up, about its origin, and in the order scale, mirror, rotate, move.
A body's mass follows its volume, and a mirrored door opens the mirrored way.

For several files, a folder or a game, OUT is a folder that gets only the files that changed.`,
		Example: `  hkx transform car.hkx --scale 1.5 -o big.hkx
  hkx transform car.hkx --mirror x -o mirrored.hkx
  hkx transform bench.hkx --rotate z=90 --move 0,0,0.5 -o turned.hkx`,
		Args: needs("a FILE or a DIR..."),
		RunE: func(command *cobra.Command, args []string) error {
			if !slices.ContainsFunc([]string{"scale", "mirror", "rotate", "move"}, command.Flags().Changed) {
				return usagef("hkx transform needs --scale, --mirror, --rotate or --move")
			}
			options, err := given.parse()
			if err != nil {
				return err
			}
			transform := func(f *hkxkit.File) (*hkxkit.File, hkxkit.Report, error) {
				return f.TransformContext(command.Context(), options)
			}
			return a.editSelected(command.Context(), args, transform, a.saveAndReport)
		},
	}
	a.outputFlags(command, "the file to write, or for many files the folder (`OUT`)")
	flags := command.Flags()
	flags.Float64Var(&given.options.Scale, "scale", 1, "multiply every length by this `FACTOR`")
	flags.StringArrayVar(&given.mirrors, "mirror", nil, "flip along this `AXIS`: x, y or z")
	flags.StringArrayVar(&given.rotations, "rotate", nil, "turn counter-clockwise about an axis, as in z=90 (`AXIS=DEGREES`; can repeat)")
	flags.StringArrayVar(&given.moves, "move", nil, "move by `X,Y,Z` metres")
	flags.BoolVar(&given.options.KeepMass, "keep-mass", false, "keep each body's mass, rather than its density")
	toleranceFlag(command, &given.options.Tolerance)
	positive(command, "scale")
	offer(command, "mirror", "x", "y", "z")
	return command
}

// transformFlags holds the flags as they were typed.
type transformFlags struct {
	options                   hkxkit.TransformOptions
	mirrors, rotations, moves []string
}

func (f transformFlags) parse() (hkxkit.TransformOptions, error) {
	options := f.options
	if len(f.mirrors) > 1 || slices.Contains(f.mirrors, "") {
		return options, usagef("--mirror takes one axis: x, y or z; to mirror in two, rotate by 180 degrees about the third")
	}
	options.Mirror = strings.Join(f.mirrors, "")
	for _, text := range f.rotations {
		axis, angle, _ := strings.Cut(text, "=")
		degrees, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(angle), "deg"), 64)
		if err != nil {
			return options, usagef("--rotate takes an axis and degrees, as in z=90 or x=-22.5, not %q", text)
		}
		options.Rotate = append(options.Rotate, hkxkit.Rotation{Axis: strings.TrimSpace(axis), Degrees: degrees})
	}
	for _, text := range f.moves {
		if !addMove(&options.Move, text) {
			return options, usagef("--move takes three numbers of metres, as in 0,1.5,-2, not %q", text)
		}
	}
	return options, nil
}

// addMove adds X,Y,Z to a move, and reports whether the text was three numbers.
func addMove(move *[3]float64, text string) bool {
	parts := strings.Split(text, ",")
	if len(parts) != len(move) {
		return false
	}
	for i, part := range parts {
		metres, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil {
			return false
		}
		move[i] += metres
	}
	return true
}
