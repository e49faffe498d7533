package bridge

import "github.com/hkxkit/hkxkit"

type exportArguments struct {
	To       string
	Skeleton int
	Options  hkxkit.FolderExportOptions
}

func (a exportArguments) options(c *call) (options hkxkit.FolderExportOptions, err error) {
	options = a.Options
	options.Skeleton, err = c.optionalFile(a.Skeleton)
	return options, err
}

type written struct {
	Outputs  []string
	Warnings []string
}

func export(c *call, f *openFile, a exportArguments) (any, error) {
	options, err := a.options(c)
	if err != nil {
		return nil, err
	}
	plan, err := f.file.PlanExport(a.To, options.ExportOptions)
	if err != nil {
		return nil, err
	}
	if err := f.file.Export(a.To, options.ExportOptions); err != nil {
		return nil, err
	}
	outputs, err := hkxkit.ExportPaths(a.To)
	return written{Outputs: outputs, Warnings: plan.Warnings}, err
}

type exportModelArguments struct {
	Source  wireSource
	To      string
	Options hkxkit.ExportOptions
}

func exportModel(c *call, a exportModelArguments) (any, error) {
	opener, err := c.server.openers.get(hkxkit.OpenOptions{})
	if err != nil {
		return nil, err
	}
	model, err := c.modelOf(a.Source, opener)
	if err != nil {
		return nil, err
	}
	if _, err := model.Export(a.To, a.Options); err != nil {
		return nil, err
	}
	outputs, err := hkxkit.ExportPaths(a.To)
	return written{Outputs: outputs, Warnings: model.Warnings()}, err
}

func exportFolder(c *call, d *heldFolder, a exportArguments) (any, error) {
	options, err := a.options(c)
	if err != nil {
		return nil, err
	}
	return d.folder.Export(c.ctx, a.To, options)
}
