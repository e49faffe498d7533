package bridge

import "github.com/hkxkit/hkxkit"

type clipReply struct {
	*hkxkit.Clip
	Handle int
}

func clips(c *call, f *openFile, _ none) (any, error) {
	var replies []clipReply
	for _, clip := range f.file.Clips() {
		replies = append(replies, clipReply{Clip: clip, Handle: c.server.handles.add(clip)})
	}
	return replies, nil
}

type moment struct{ Seconds float64 }

func sample(_ *call, clip *hkxkit.Clip, a moment) (any, error) {
	var keys hkxkit.Keys
	err := clip.Sample(a.Seconds, &keys)
	return keys, err
}

type playArguments struct {
	Skeleton     int
	NoRootMotion bool
}

func play(c *call, clip *hkxkit.Clip, a playArguments) (any, error) {
	skeleton, err := c.optionalFile(a.Skeleton)
	if err != nil {
		return nil, err
	}
	player, err := clip.Play(hkxkit.PlayOptions{Skeleton: skeleton, NoRootMotion: a.NoRootMotion})
	if err != nil {
		return nil, err
	}
	return struct {
		*hkxkit.Player
		Handle int
	}{player, c.server.handles.add(player)}, nil
}

func pose(_ *call, player *hkxkit.Player, a moment) (any, error) { return player.Pose(a.Seconds), nil }

// optionalFile returns nil for the handle 0.
func (c *call) optionalFile(handle int) (*hkxkit.File, error) {
	if handle == 0 {
		return nil, nil
	}
	open, err := held[*openFile](c, handle)
	if err != nil {
		return nil, err
	}
	return open.file, nil
}
