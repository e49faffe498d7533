package bridge

import "github.com/hkxkit/hkxkit"

func installedGames(*call, none) (any, error) { return hkxkit.InstalledGames(), nil }

type findArguments struct {
	Conditions []string
	Options    hkxkit.FindOptions
}

type findReply struct {
	hkxkit.Summary
	Matches []hkxkit.Match
}

func find(c *call, d *heldFolder, a findArguments) (any, error) {
	conditions, err := hkxkit.ParseConditions(a.Conditions...)
	if err != nil {
		return nil, err
	}
	matches, summary, err := d.folder.Find(c.ctx, conditions, a.Options)
	return findReply{Summary: summary, Matches: matches}, err
}

type unpackArguments struct {
	To      string
	Options hkxkit.UnpackOptions
}

func unpack(c *call, d *heldFolder, a unpackArguments) (any, error) {
	return d.folder.Unpack(c.ctx, a.To, a.Options)
}

type packArguments struct {
	To      string
	Options hkxkit.PackOptions
}

func pack(c *call, d *heldFolder, a packArguments) (any, error) {
	return d.folder.Pack(c.ctx, a.To, a.Options)
}
