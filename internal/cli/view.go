package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func (a *app) viewCommand() *cobra.Command {
	return &cobra.Command{
		Use:  "view FILE|DIR",
		Args: needs("a FILE or a DIR"),
		RunE: func(*cobra.Command, []string) error { return errors.New("the viewer is not built yet") },
	}
}
