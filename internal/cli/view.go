package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/base/input"
	"github.com/hkxkit/hkxkit/internal/game/compendium"
	"github.com/hkxkit/hkxkit/internal/ops/batch"
	"github.com/hkxkit/hkxkit/internal/ops/document"
	"github.com/hkxkit/hkxkit/internal/viewer"
)

type viewing struct {
	*app
	overlay, addr   string
	noOpen, rawAxes bool
}

func (a *app) viewCommand() *cobra.Command {
	v := &viewing{app: a}
	command := &cobra.Command{
		Use:   "view FILE|DIR",
		Short: "Show the collision in the browser, and how well a model fits it",
		Long: `Show a collision file, or a folder of them, in the browser. The page follows the file as it changes on disk.

hkx prints the page's address, and serves it until you press Ctrl-C. It needs no network, and writes nothing.`,
		Example: `  hkx view car.hkx --overlay car_model.glb
  hkx view unpacked`,
		Args: needs("a FILE or a DIR"),
		RunE: func(command *cobra.Command, args []string) error {
			paths, err := v.expandEach(args[0], v.overlay)
			if err != nil {
				return err
			}
			return v.serve(command.Context(), v.config(paths[0], paths[1]))
		},
	}
	flags := command.Flags()
	flags.StringVar(&v.overlay, "overlay", "", "an OBJ or GLB to draw over the collision, coloured by its distance from it (`MODEL`)")
	flags.StringVar(&v.addr, "addr", "", "where to listen (`HOST:PORT`; default a free port of this computer)")
	flags.BoolVar(&v.noOpen, "no-open", false, "only print the address; don't open the browser")
	flags.BoolVar(&v.rawAxes, "raw-axes", false, "overlays and downloads are on the file's own axes, not Y-up")
	return command
}

func (v *viewing) config(path, overlay string) viewer.Config {
	var finder atomic.Pointer[compendium.Finder]
	forget := func() {
		var given []input.File
		for _, path := range slices.Concat(v.openOptions.Types, filepath.SplitList(os.Getenv("HKX_TYPES"))) {
			given = append(given, input.OnDisk(path))
		}
		fresh := compendium.NewFinder(given...)
		if v.isFolder(path) {
			fresh = fresh.Within(input.OnDisk(path))
		}
		finder.Store(fresh)
	}
	forget()
	list := func(ctx context.Context, dir string) ([]string, error) {
		return batch.Set{Dir: input.OnDisk(dir)}.Names(ctx)
	}
	open := func(path string) (*viewer.Document, error) {
		d, err := document.Open(input.OnDisk(path), finder.Load())
		if err != nil {
			return nil, err
		}
		return &viewer.Document{Scene: d.Scene, Summary: d.Summary(), Warnings: d.Warnings, Findings: d.Verify, Trees: d.World.Shapes.Trees}, nil
	}
	return viewer.Config{Path: path, Overlay: overlay, RawAxes: v.rawAxes, Open: open, List: list, Forget: forget}
}

type viewReport struct {
	Address  string   `json:"address"`
	Warnings []string `json:"warnings"`
}

func (v *viewing) serve(ctx context.Context, config viewer.Config) (err error) {
	addr := cmp.Or(v.addr, "127.0.0.1:0")
	if config.HostName, _, err = net.SplitHostPort(addr); err != nil {
		return usagef("--addr takes HOST:PORT, such as 127.0.0.1:8000, not %q", addr)
	}
	server, err := viewer.New(config)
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
		v.warn(addr, "anyone who can reach this address can see and download these files; use 127.0.0.1 to keep them to this computer")
	}
	if err := v.checkStrict(); err != nil {
		return err
	}
	if err := v.report(viewReport{address.URL, v.warnings}, func() { v.print("%s", address.URL) }); err != nil {
		return err
	}
	v.say("Showing %s. Press Ctrl-C to stop.", config.Path)
	if !v.noOpen {
		go v.browse(address)
	}
	return server.Serve(ctx, listener)
}

func (v *viewing) browse(address viewer.Address) {
	if err := address.Browse(); err != nil {
		v.say("%v", err)
	}
}
