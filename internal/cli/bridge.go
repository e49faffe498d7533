package cli

import (
	"github.com/spf13/cobra"

	"github.com/hkxkit/hkxkit/internal/bridge"
)

func (a *app) bridgeCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "bridge",
		Short:  "Serve the Python package, which starts this by itself",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return bridge.Serve(command.Context(), a.term.console.In, a.term.console.Out)
		},
	}
}
