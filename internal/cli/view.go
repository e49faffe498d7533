package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/base/words"
	"github.com/hkxkit/hkxkit/internal/viewer"
)

type viewing struct {
	app                     *app
	overlay, skeleton, addr string
	noOpen, rawAxes         bool
}

func (a *app) viewCommand() *cobra.Command {
	v := &viewing{app: a}
	command := &cobra.Command{
		Use:   "view [FILE|DIR|GAME...]",
		Short: "Show the collision in the browser, and how well a model fits it",
		Long: `Show collision files, folders of them, or a whole game in the browser. The page follows the files as they change on disk.
Without any, it shows the games that are installed on Windows.

hkx prints the page's address, and serves it until you press Ctrl-C. It needs no network, and changes no file.`,
		Example: `  hkx view car.hkx --overlay car_model.glb
  hkx view old/car.hkx new/car.hkx
  hkx view unpacked`,
		RunE: func(command *cobra.Command, args []string) error {
			config, err := v.configFor(args)
			if err != nil {
				return err
			}
			return v.serve(command.Context(), config)
		},
	}
	flags := command.Flags()
	flags.StringVar(&v.overlay, "overlay", "", "an OBJ or GLB to compare with the collision, each coloured by its distance from the other (`MODEL`)")
	flags.StringVar(&v.skeleton, "skeleton", "", "the skeleton to play animations on (`FILE`; default the one in the file, or beside it)")
	flags.StringVar(&v.addr, "addr", "", "where to listen (`HOST:PORT`; default a free port of this computer)")
	flags.BoolVar(&v.noOpen, "no-open", false, "only print the address; don't open the browser")
	flags.BoolVar(&v.rawAxes, "raw-axes", false, "overlays and downloads are on the file's own axes, not Y-up")
	return command
}

func (v *viewing) configFor(args []string) (viewer.Config, error) {
	config := viewer.Config{Options: v.app.openOptions, RawAxes: v.rawAxes, Announce: v.app.announce}
	paths, err := v.app.expandAll(args)
	if err != nil {
		return config, err
	}
	for _, path := range paths {
		config.Roots = append(config.Roots, viewer.Root{Path: path})
	}
	if len(args) == 0 {
		config.Roots = v.app.installedGames()
	}
	if len(args) == 0 && len(config.Roots) > 1 {
		config.Title = "Installed games"
	}
	if len(config.Roots) == 0 {
		return config, usagef("hkx view needs a FILE or a DIR")
	}
	others, err := v.app.expandEach(v.overlay, v.skeleton)
	if err != nil {
		return config, err
	}
	config.Overlay = others[0]
	config.Skeleton = others[1]
	return config, nil
}

// installedGames leaves out one whose folder has gone or can't be read, so that it doesn't keep the others from being shown.
func (a *app) installedGames() (roots []viewer.Root) {
	if a.term.console.Games == nil {
		return nil
	}
	for _, game := range a.term.console.Games() {
		if a.isFolder(game.Path) {
			roots = append(roots, viewer.Root{Path: game.Path, Name: game.Name})
		}
	}
	return roots
}

type viewReport struct {
	Address  string   `json:"address"`
	Warnings []string `json:"warnings"`
}

func (v *viewing) serve(ctx context.Context, config viewer.Config) error {
	a := v.app
	addr := cmp.Or(v.addr, "127.0.0.1:0")
	host, _, err := net.SplitHostPort(addr)
	if err != nil {
		return usagef("--addr takes HOST:PORT, such as 127.0.0.1:8000, not %q", addr)
	}
	config.HostName = host
	server, err := viewer.New(ctx, config)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; give another --addr, or none", err)
	}
	defer listener.Close()
	address := viewer.AddressOf(listener)
	if !address.Local {
		a.warn(addr, "anyone who can reach this address can see and download these files; use 127.0.0.1 to keep them to this computer")
	}
	if err := a.checkStrict(); err != nil {
		return err
	}
	report := viewReport{Address: address.URL, Warnings: a.warnings}
	if err := a.report(report, func() { a.print("%s", address.URL) }); err != nil {
		return err
	}
	a.say("Showing %s. Press Ctrl-C to stop.", shown(config.Roots))
	if !v.noOpen {
		go v.browse(address)
	}
	return server.Serve(listener)
}

func shown(roots []viewer.Root) string {
	if len(roots) == 1 {
		return roots[0].Path
	}
	return roots[0].Path + " and " + words.Count(len(roots)-1, "other")
}

func (v *viewing) browse(address viewer.Address) {
	if err := address.Browse(); err != nil {
		v.app.say("%v", err)
	}
}
